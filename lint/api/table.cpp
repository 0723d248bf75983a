#include "lint/api/table.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>

#include "lint/base/strings.h"

#include "lint/base/flat_map.h"
#include "lint/base/small_vector.h"
#include "lint/base/string_table.h"

namespace spacklint::api {
namespace {

// The table is one string literal, so it needs no relocations at start-up, and only the pages that
// are read are loaded.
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

std::vector<Parameter> read_parameters(std::string_view parameters) {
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

/// A form of a member, and the releases in which a class gets that form.
struct Inherited {
  const Entry* entry;
  Releases releases;
};

using InheritedForms = SmallVector<Inherited, 2>;

/// One owner's part of the table, from its line "[OWNER] RELEASES" to the next such line. It is
/// parsed on first use.
class Section {
 public:
  Section(std::string_view owner, std::string_view text) : owner_(owner), text_(text) {}

  std::string_view owner() const { return owner_; }
  Releases releases() { return read().releases_; }
  std::span<const Entry> entries() { return read().entries_; }
  std::span<const Entry> entries(std::string_view name) {
    const auto* forms = read().forms_.find(name);
    return forms != nullptr ? *forms : std::span<const Entry>();
  }

 private:
  Section& read() {
    if (is_read_.load(std::memory_order_acquire)) return *this;
    std::call_once(once_, [this] {
      auto text = text_;
      releases_ = releases_in(take_until(text, "\n"));
      while (!text.empty()) read_row(owner_, take_until(text, "\n"), entries_);
      std::ranges::sort(entries_, {}, [](const Entry& e) { return std::pair(e.name, e.releases); });
      for (const Entry& entry : entries_) {
        std::span<const Entry>& forms = forms_[entry.name];
        forms = {&entry - forms.size(), forms.size() + 1};
      }
      is_read_.store(true, std::memory_order_release);
    });
    return *this;
  }

  std::string_view owner_;
  std::string_view text_;
  std::once_flag once_;
  std::atomic<bool> is_read_ = false;
  Releases releases_ = 0;
  std::vector<Entry> entries_;
  NameTable<std::span<const Entry>> forms_;
};

struct Sections {
  Sections() {
    std::string_view text(kTableText, sizeof kTableText - 1);
    take_until(text, "\n[");
    while (!text.empty()) {
      auto section = take_until(text, "\n[");
      const auto owner = take_until(section, "] ");
      by_owner[owner] = &all.emplace_back(owner, section);
    }
  }

  std::deque<Section> all;
  NameTable<Section*> by_owner;
};

const Sections& sections() {
  static const Sections all;
  return all;
}

Section* section_of(std::string_view owner) {
  Section* const* found = sections().by_owner.find(owner);
  return found != nullptr ? *found : nullptr;
}

constexpr auto kSetByDirectives = std::to_array<std::string_view>(
    {"conflicts", "dependencies", "disable_redistribute", "extendees", "languages", "licenses",
     "patches", "provided", "provided_together", "requirements", "resources", "splice_specs",
     "variants", "versions"});

/// Adds the forms of `name` that `cls` gets in the releases `among`, and returns the releases that
/// have one. Bases are searched depth first, which suits Spack's classes.
Releases add_forms(std::string_view cls, std::string_view name, Releases among,
                   InheritedForms& forms) {
  Releases found = 0;
  for (const Entry& entry : entries(cls, name)) {
    if ((entry.releases & among) != 0) forms.push_back({&entry, entry.releases & among});
    found |= entry.releases & among;
  }
  for (const Entry& bases : entries(cls, kBases)) {
    for (auto names = bases.value; !names.empty() && (among & bases.releases & ~found) != 0;) {
      found |= add_forms(take_until(names, " "), name, among & bases.releases & ~found, forms);
    }
  }
  return found;
}

std::span<const Inherited> forms_of_member(std::string_view cls, std::string_view name) {
  static StringTable<InheritedForms> known;
  SmallVector<char, 128> key(cls);
  key.push_back(' ');
  key.append(name);
  return known.find_or_add({key.data(), key.size()}, [&] {
    InheritedForms forms;
    add_forms(cls, name, kEveryRelease, forms);
    return forms;
  });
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
  Section* section = section_of(owner);
  return section ? section->entries(name) : std::span<const Entry>();
}

std::optional<Entry> find(std::string_view owner, std::string_view name, Releases among) {
  std::optional<Entry> newest;
  for (const Entry& entry : entries(owner, name)) {
    if ((entry.releases & among) > (newest ? newest->releases & among : 0)) newest = entry;
  }
  return newest;
}

bool is_set_by_directives(std::string_view name) { return contains(kSetByDirectives, name); }

const std::set<std::string_view>& package_members() {
  static const auto members = [] {
    std::set<std::string_view> names(kSetByDirectives.begin(), kSetByDirectives.end());
    for (std::vector<std::string_view> classes = {"PackageBase", "Builder"}; !classes.empty();) {
      const std::span<const Entry> own = entries(classes.back());
      classes.pop_back();
      for (const Entry& entry : own) {
        if ((entry.releases & since("0.23")) == 0) continue;
        names.insert(entry.name);
        if (entry.name == kBases)
          std::ranges::copy(split_words(entry.value), std::back_inserter(classes));
      }
    }
    return names;
  }();
  return members;
}

Releases releases_with_member(std::string_view cls, std::string_view name) {
  Releases found = 0;
  for (const Inherited& form : forms_of_member(cls, name)) found |= form.releases;
  return found;
}

std::optional<Entry> find_member(std::string_view cls, std::string_view name, Releases among) {
  Inherited newest{nullptr, 0};
  for (const auto& [entry, releases] : forms_of_member(cls, name)) {
    if ((releases & among) > newest.releases) newest = {entry, releases & among};
  }
  return newest.entry != nullptr ? std::optional(*newest.entry) : std::nullopt;
}

const std::vector<std::string_view>& owners() {
  static const std::vector<std::string_view> sorted = [] {
    std::vector<std::string_view> all;
    for (const Section& section : sections().all) all.push_back(section.owner());
    std::ranges::sort(all);
    return all;
  }();
  return sorted;
}

const std::vector<Parameter>& parameters_of(std::string_view parameters) {
  static StringTable<std::vector<Parameter>> known;
  return known.find_or_add(parameters, [&] { return read_parameters(parameters); });
}

}  // namespace spacklint::api
