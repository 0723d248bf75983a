#include "fetchcheck/urls/relocation.h"

#include <fmt/format.h>

#include "fetchcheck/net/web_url.h"
#include "lint/base/strings.h"
#include "lint/spec/url_version.h"

namespace spacklint::fetch {
namespace {

std::string_view without_fragment(std::string_view url) { return url.substr(0, url.find('#')); }

/// Normalises a URL for comparison, by dropping differences that are not worth a finding, such as
/// case and a last slash.
std::string essence(std::string_view url) {
  std::string text = without_credentials(without_fragment(url));
  if (const auto parsed = WebUrl::parse(text)) text = parsed->text;
  if (text.ends_with('/')) text.pop_back();
  if (text.ends_with(".git")) text.resize(text.size() - 4);
  return to_lower(text);
}

std::optional<Relocation> relocation_of(const CheckedSource& checked) {
  const Link& link = checked.living_link();
  const Response& response = checked.responses.back();
  const std::string_view url = without_fragment(link.url);
  if (checked.over_https) {
    return Relocation{&checked, with_https(url), true,
                      response.size && response.size == checked.over_https->size};
  }
  if (response.moved_to.empty() || !is_written_out(link)) return std::nullopt;
  const std::string target = essence(response.moved_to);
  const bool downgrade = url.starts_with("https:") && !target.starts_with("https:");
  if (target == essence(url) || downgrade) return std::nullopt;
  if (url.starts_with("http:") && target == essence(with_https(url))) {
    return Relocation{&checked, with_https(url), true, true};
  }
  return Relocation{&checked, without_credentials(without_fragment(response.moved_to))};
}

/// Whether `text`, which a server sent, is safe to write into a Python string or format string,
/// because none of its characters has a special meaning there.
bool is_inert(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char c) {
    return is_word_char(c) || contains("-./:~+@,=", {&c, 1});
  });
}

/// The edit of the link's anchor that turns the link into `target`, if there is one.
std::optional<Edit> edit_towards(const Link& link, std::string_view target) {
  const std::string_view url = without_fragment(link.url);
  const std::size_t begin =
      std::mismatch(url.begin(), url.end(), target.begin(), target.end()).first - url.begin();
  std::size_t end = url.size();
  std::string_view text = target.substr(begin);
  for (; end > begin && text.ends_with(url[end - 1]); --end) text.remove_suffix(1);

  const std::string_view written = link.written->value;
  if (!is_inert(text) || end > link.anchor.span.size() ||
      !written.starts_with(url.substr(0, end))) {
    return std::nullopt;
  }
  if (written != link.url) {
    // The string is a template for other versions' URLs, so after the edit Spack must still find
    // the version in the same places, and in no others.
    const std::string edited = std::string(written).replace(begin, end - begin, text);
    const std::string_view marker = "0.0.0.1";
    const std::string expected =
        substitute_version(written, marker).replace(begin, end - begin, text);
    if (substitute_version(edited, marker) != expected) return std::nullopt;
  }
  const std::size_t offset = link.anchor.span.begin;
  return Edit::of({link.anchor.file, Span::of(offset + begin, offset + end)}, std::string(text));
}

/// What was found for the links that are made from one URL string in a recipe.
struct AnchorUses {
  std::vector<Relocation> relocated;
  std::size_t staying = 0;
  /// How many of the links are not known to be either alive or dead.
  std::size_t unknown = 0;

  std::optional<Fix> fix() const {
    if (staying + unknown > 0) return std::nullopt;
    Fix fix{Applicability::Safe};
    for (const Relocation& one : relocated) {
      const std::optional<Edit> edit = edit_towards(one.checked->living_link(), one.target);
      if (!edit) return std::nullopt;
      if (fix.edits.empty()) fix.edits.push_back(*edit);
      if (edit->text != fix.edits[0].text || edit->location.bytes != fix.edits[0].location.bytes) {
        return std::nullopt;
      }
      if (!one.same_content) fix.applicability = Applicability::Unsafe;
    }
    return fix;
  }
};

}  // namespace

std::string with_https(std::string_view url) { return fmt::format("https{}", url.substr(4)); }

bool is_written_out(const Link& link) {
  const Place first = link.written != nullptr ? link.written->literal({0, 1}) : Place();
  return first && first.file == link.anchor.file && first.span.begin == link.anchor.span.begin;
}

std::vector<Move> find_moves(std::span<const CheckedSource> checked) {
  std::map<PlaceKey, AnchorUses> by_anchor;
  for (const CheckedSource& one : checked) {
    for (std::size_t i = 0; i < one.source->links.size(); ++i) {
      AnchorUses& uses = by_anchor[key_of(one.source->links[i].anchor)];
      const bool answered = i < one.responses.size();
      if (!answered || !one.responses[i].ok()) {
        uses.unknown += answered && one.responses[i].dead() ? 0 : 1;
      } else if (std::optional<Relocation> relocation = relocation_of(one)) {
        uses.relocated.push_back(std::move(*relocation));
      } else {
        ++uses.staying;
      }
    }
  }
  std::vector<Move> moves;
  for (const auto& [anchor, uses] : by_anchor) {
    if (uses.relocated.empty()) continue;
    const auto moved = std::ranges::find(uses.relocated, false, &Relocation::only_https);
    moves.push_back({moved != uses.relocated.end() ? *moved : uses.relocated.front(),
                     uses.relocated.size(), uses.staying, uses.fix()});
  }
  return moves;
}

}  // namespace spacklint::fetch
