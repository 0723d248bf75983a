#include "lint/api/table.h"

#include <algorithm>
#include <mutex>
#include <unordered_map>

#include "lint/base/strings.h"

namespace spacklint::api {
namespace {

// One literal needs no relocations, and only the pages that are read are loaded.
constexpr char kTableText[] =
#include "spack_api.table.inc"
    ;

/// Removes and returns what `text` has before `separator`.
std::string_view take_until(std::string_view& text, std::string_view separator) {
  const auto end = text.find(separator);
  const auto taken = text.substr(0, end);
  text.remove_prefix(end == std::string_view::npos ? text.size() : end + separator.size());
  return taken;
}

Kind kind_named(std::string_view word) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"module", "class", "function", "method", "static", "property", "attribute"});
  return static_cast<Kind>(std::ranges::find(kWords, word) - kWords.begin());
}

/// Reads "KIND RELEASES NAME... -> TYPE = VALUE", where a name may end in "(PARAMETERS)".
void read_row(std::string_view owner, std::string_view row, std::vector<Entry>& entries) {
  Entry entry{.owner = owner};
  entry.kind = kind_named(take_until(row, " "));
  entry.releases = releases_in(take_until(row, " "));
  auto typed = take_until(row, " = ");
  entry.value = row;
  auto names = take_until(typed, " -> ");
  entry.type = typed;
  const bool is_callable = entry.kind >= Kind::Class && entry.kind <= Kind::StaticMethod;
  while (!names.empty()) {
    auto word = take_until(names, " ");
    entry.name = take_until(word, "(");
    entry.parameters = !word.empty() ? take_until(word, ")") : is_callable ? "..." : "";
    entries.push_back(entry);
  }
}

/// The text from a line "[OWNER] RELEASES" to the next such line.
class Section {
 public:
  Section(std::string_view owner, std::string_view text) : owner_(owner), text_(text) {}

  Releases releases() { return read().releases_; }
  std::span<const Entry> entries() { return read().entries_; }

 private:
  Section& read() {
    std::call_once(once_, [this] {
      auto text = text_;
      releases_ = releases_in(take_until(text, "\n"));
      while (!text.empty()) read_row(owner_, take_until(text, "\n"), entries_);
      std::ranges::sort(entries_, {}, [](const Entry& e) { return std::pair(e.name, e.releases); });
    });
    return *this;
  }

  std::string_view owner_;
  std::string_view text_;
  std::once_flag once_;
  Releases releases_ = 0;
  std::vector<Entry> entries_;
};

std::unordered_map<std::string_view, Section>& sections() {
  static auto all = [] {
    std::unordered_map<std::string_view, Section> found;
    std::string_view text(kTableText, sizeof kTableText - 1);
    take_until(text, "\n[");
    while (!text.empty()) {
      auto section = take_until(text, "\n[");
      const auto owner = take_until(section, "] ");
      found.try_emplace(owner, owner, section);
    }
    return found;
  }();
  return all;
}

Section* section_of(std::string_view owner) {
  const auto found = sections().find(owner);
  return found == sections().end() ? nullptr : &found->second;
}

/// Calls `visit` with each form of `name` and the releases of `among` in which `cls` gets that
/// form. Returns those releases. Bases are searched depth first, which suits Spack's classes.
template <typename Visit>
Releases visit_member(std::string_view cls, std::string_view name, Releases among, Visit visit) {
  Releases found = 0;
  for (const Entry& entry : entries(cls, name)) {
    if ((entry.releases & among) != 0) visit(entry, entry.releases & among);
    found |= entry.releases & among;
  }
  for (const Entry& bases : entries(cls, kBases)) {
    for (auto names = bases.value; !names.empty() && (among & bases.releases & ~found) != 0;) {
      found |= visit_member(take_until(names, " "), name, among & bases.releases & ~found, visit);
    }
  }
  return found;
}

}  // namespace

Releases releases_with(std::string_view owner) {
  Section* section = section_of(owner);
  return section ? section->releases() : 0;
}

Releases releases_with(std::string_view owner, std::string_view name) {
  Releases found = 0;
  for (const Entry& entry : entries(owner, name)) found |= entry.releases;
  return found;
}

std::span<const Entry> entries(std::string_view owner) {
  Section* section = section_of(owner);
  return section ? section->entries() : std::span<const Entry>();
}

std::span<const Entry> entries(std::string_view owner, std::string_view name) {
  const std::span<const Entry> all = entries(owner);
  return {std::ranges::lower_bound(all, name, {}, &Entry::name),
          std::ranges::upper_bound(all, name, {}, &Entry::name)};
}

std::optional<Entry> find(std::string_view owner, std::string_view name, Releases among) {
  std::optional<Entry> newest;
  for (const Entry& entry : entries(owner, name)) {
    if ((entry.releases & among) > (newest ? newest->releases & among : 0)) newest = entry;
  }
  return newest;
}

Releases releases_with_member(std::string_view cls, std::string_view name) {
  return visit_member(cls, name, kEveryRelease, [](const Entry&, Releases) {});
}

std::optional<Entry> find_member(std::string_view cls, std::string_view name, Releases among) {
  std::optional<Entry> newest;
  Releases newest_in = 0;
  visit_member(cls, name, among, [&](const Entry& entry, Releases releases) {
    if (releases > newest_in) std::tie(newest, newest_in) = std::pair(entry, releases);
  });
  return newest;
}

std::vector<std::string_view> owners() {
  std::vector<std::string_view> all;
  all.reserve(sections().size());
  for (const auto& [owner, section] : sections()) all.push_back(owner);
  std::ranges::sort(all);
  return all;
}

std::vector<Parameter> parameters_of(std::string_view parameters) {
  using enum Parameter::Passing;
  if (parameters == "...") parameters = "*args,**kwargs";
  std::vector<Parameter> all;
  auto passing = Either;
  while (!parameters.empty()) {
    auto text = take_until(parameters, ",");
    if (text == "/") {
      for (Parameter& earlier : all) earlier.passing = ByPosition;
      continue;
    }
    Parameter parameter{.passing = passing, .has_default = text.ends_with('=')};
    if (parameter.has_default) text.remove_suffix(1);
    if (text.starts_with('*')) {
      parameter.passing = text.starts_with("**") ? RestByKeyword : Rest;
      text.remove_prefix(parameter.passing == Rest ? 1 : 2);
      passing = ByKeyword;
    }
    parameter.name = take_until(text, ":");
    parameter.type = text;
    if (!parameter.name.empty()) all.push_back(parameter);
  }
  return all;
}

}  // namespace spacklint::api
