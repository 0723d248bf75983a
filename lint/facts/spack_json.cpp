#include "lint/facts/spack_json.h"

#include <fmt/format.h>

#include "lint/base/error.h"
#include "lint/base/strings.h"
#include "lint/source/source_file.h"

namespace spacklint {
namespace {

namespace dom = simdjson::dom;

std::string why_refused(std::string_view text, simdjson::error_code error) {
  if (trim(text).empty()) return "it is empty";
  if (text.starts_with(kByteOrderMark))
    return "it starts with a byte-order mark, which Spack does not accept";
  if (text.starts_with("<<<<<<<") || contains(text, "\n<<<<<<<"))
    return "it has the markers of a merge conflict";
  if (text.starts_with("version https://git-lfs")) return "it is only a pointer of Git LFS";
  if (error == simdjson::UTF8_ERROR) return "it is not in UTF-8";
  if (error == simdjson::DEPTH_ERROR)
    return fmt::format("it is nested more than {} deep", simdjson::DEFAULT_MAX_DEPTH);
  if (error == simdjson::NUMBER_ERROR) return "it has a number that is malformed or too large";
  return "it is not JSON, or it is cut off";
}

}  // namespace

SpackJson::SpackJson(dom::parser& parser, std::string_view text) {
  // Only some releases of simdjson refuse a byte-order mark by themselves.
  const simdjson::error_code error =
      text.starts_with(kByteOrderMark)
          ? simdjson::TAPE_ERROR
          : parser.parse(text.data(), text.size()).get(value_.emplace());
  if (error != simdjson::SUCCESS) throw Error(why_refused(text, error));
}

SpackJson SpackJson::operator[](std::string_view key) const {
  SpackJson found;
  if (dom::object map; value_ && value_->get(map) == simdjson::SUCCESS) {
    for (const dom::key_value_pair each : map) {
      if (each.key == key) found.value_ = each.value;
    }
  }
  return found;
}

std::vector<std::pair<std::string_view, SpackJson>> SpackJson::members() const {
  std::vector<std::pair<std::string_view, SpackJson>> all;
  if (dom::object map; value_ && value_->get(map) == simdjson::SUCCESS) {
    for (const dom::key_value_pair each : map) all.emplace_back(each.key, SpackJson(each.value));
  }
  return all;
}

std::vector<SpackJson> SpackJson::items() const {
  std::vector<SpackJson> all;
  if (!value_ || value_->is_null()) return all;
  if (dom::array list; value_->get(list) == simdjson::SUCCESS) {
    for (const dom::element each : list) all.push_back(SpackJson(each));
  } else if (is_map()) {
    for (const auto& [key, each] : members()) all.push_back(each);
  } else {
    all.push_back(*this);
  }
  return all;
}

std::string SpackJson::text() const {
  if (!value_) return "";
  if (value_->is_string()) return std::string(value_->get_string().value_unsafe());
  if (value_->is_bool()) return value_->get_bool().value_unsafe() ? "True" : "False";
  return value_->is_number() ? simdjson::to_string(*value_) : "";
}

std::vector<std::string> SpackJson::texts() const {
  std::vector<std::string> all;
  for (const SpackJson& item : items()) all.push_back(item.text());
  return all;
}

std::optional<std::uint64_t> SpackJson::count() const {
  std::uint64_t number = 0;
  return value_ && value_->get(number) == simdjson::SUCCESS ? std::optional(number) : std::nullopt;
}

}  // namespace spacklint
