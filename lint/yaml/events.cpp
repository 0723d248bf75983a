#include "lint/yaml/events.h"

#include <yaml.h>

#include "lint/base/strings.h"

namespace spacklint::yaml {
namespace {

// Spack reads `[:2.4, 3:]` as two strings, but libyaml refuses a colon at either end of such a
// scalar. So libyaml is given this private-use character in place of the colon.
constexpr std::string_view kHiddenColon = "\xEE\x83\x9A";

bool is_colon_at_edge(std::string_view text, std::size_t at) {
  if (text[at] != ':' || at == 0 || at + 1 == text.size() || is_space(text[at + 1])) return false;
  return contains(",]}", text.substr(at + 1, 1)) || contains(",[ \n", text.substr(at - 1, 1));
}

std::string text_of(const yaml_char_t* text) {
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

}  // namespace

Events::Events(std::string_view text) {
  for (std::size_t at = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
       at < text.size(); ++at) {
    if ((static_cast<unsigned char>(text[at]) & 0xC0U) != 0x80) offsets_.push_back(at);
    input_ += is_colon_at_edge(text, at) ? kHiddenColon : text.substr(at, 1);
  }
  offsets_.push_back(text.size());
  auto* parser = new yaml_parser_t;
  yaml_parser_initialize(parser);
  parser_.reset(parser, [](yaml_parser_t* done) {
    yaml_parser_delete(done);
    delete done;
  });
  yaml_parser_set_input_string(parser, reinterpret_cast<const unsigned char*>(input_.data()),
                               input_.size());
}

std::uint32_t Events::offset_of(std::size_t character) const {
  return offsets_[std::min(character, offsets_.size() - 1)];
}

Problem Events::problem() const {
  const auto& parser = *static_cast<const yaml_parser_t*>(parser_.get());
  const std::string_view context = parser.context != nullptr ? parser.context : "";
  std::size_t character = parser.problem_mark.index;
  if (parser.error == YAML_READER_ERROR) {
    character = code_points(std::string_view(input_).substr(0, parser.problem_offset));
  } else if (contains(context, "simple key") || contains(context, "quoted scalar") ||
             contains(context, "flow")) {
    // libyaml notices an unclosed quote, bracket or key only later, often at the end of the file.
    // So the error points at where that construct began.
    character = parser.context_mark.index;
  }
  std::string message = parser.problem != nullptr ? parser.problem : "out of memory";
  if (!context.empty()) (message += ' ') += context;
  // Spack's YAML parser allows more characters in an anchor's name than libyaml does, so an error
  // there may not stop Spack.
  const bool is_in_name = context.ends_with("an anchor") || context.ends_with("an alias");
  return {{offset_of(character), offset_of(character + 1)}, std::move(message), !is_in_name};
}

Event Events::next() {
  yaml_event_t raw;
  if (yaml_parser_parse(static_cast<yaml_parser_t*>(parser_.get()), &raw) == 0) throw problem();
  const std::unique_ptr<yaml_event_t, void (*)(yaml_event_t*)> owner(&raw, yaml_event_delete);
  const Span span{offset_of(raw.start_mark.index), offset_of(raw.end_mark.index)};
  switch (raw.type) {
    case YAML_SCALAR_EVENT: {
      const auto& scalar = raw.data.scalar;
      const std::string_view value(reinterpret_cast<const char*>(scalar.value), scalar.length);
      return {Event::Kind::Scalar, span, text_of(scalar.anchor),
              replace_all(value, kHiddenColon, ":"),
              scalar.style == YAML_PLAIN_SCALAR_STYLE && !text_of(scalar.tag).ends_with(":str")};
    }
    case YAML_ALIAS_EVENT:
      return {Event::Kind::Alias, span, text_of(raw.data.alias.anchor)};
    case YAML_SEQUENCE_START_EVENT:
      return {Event::Kind::List, span, text_of(raw.data.sequence_start.anchor)};
    case YAML_MAPPING_START_EVENT:
      return {Event::Kind::Map, span, text_of(raw.data.mapping_start.anchor)};
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
      return {Event::Kind::Close, span};
    case YAML_DOCUMENT_START_EVENT:
      return {Event::Kind::Document, span};
    case YAML_STREAM_START_EVENT:
    case YAML_DOCUMENT_END_EVENT:
      return next();
    default:
      return {Event::Kind::End, span};
  }
}

}  // namespace spacklint::yaml
