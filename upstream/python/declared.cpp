#include "upstream/python/declared.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "upstream/metadata/readers.h"
#include "upstream/patch/diff.h"

namespace spacklint::upstream {
namespace {

/// A line of requirements without its comment, and without the options of pip that may follow.
std::string_view requirement_on(std::string_view line) {
  line = trim(line);
  if (line.starts_with('#') || line.starts_with("--hash")) return {};
  for (const std::string_view end : {" #", "\t#", " --", " \\"})
    line = line.substr(0, line.find(end));
  return trim(line);
}

/// The language that the comments at the top of a Cython file ask for; empty if they name none.
std::string language_in_heading(std::string_view text) {
  for (const std::string_view line : lines_of(text)) {
    if (!trim(line).empty() && !trim(line).starts_with('#')) break;
    std::string packed(line);
    std::erase_if(packed, is_space);
    constexpr std::string_view kDirective = "#distutils:language=";
    if (packed.starts_with(kDirective)) return packed.substr(kDirective.size());
  }
  return "";
}

}  // namespace

void Listing::add_lines(std::string_view text, const Locate& locate, std::uint8_t types,
                        std::string_view extra) {
  // The length of an extra's name is limited, because each of its requirements keeps a copy.
  constexpr std::size_t kLongestExtra = 500;
  constexpr std::size_t kMostNeeds = 2'000;
  const std::size_t colon = std::min(extra.find(':'), extra.size());
  for (const std::string_view line : lines_of(text)) {
    const std::string_view written = requirement_on(line);
    if (written.empty()) continue;
    is_stated = Truth::Yes;
    const bool fits = extra.size() <= kLongestExtra && needs.size() < kMostNeeds;
    std::optional<Need> need = fits ? parse_requirement(written, locate(written)) : std::nullopt;
    is_whole = is_whole && need;
    if (!need) continue;
    need->types = types;
    if (colon > 0) need->extra = extra.substr(0, colon);
    if (colon < extra.size()) add_marker(*need, extra.substr(colon + 1));
    needs.push_back(std::move(*need));
  }
}

void Listing::add_python(std::string_view range, Line line) {
  is_stated = Truth::Yes;
  needs.push_back(
      {Need::Kind::Tool, "python", std::move(line), Bounds::parse(range, Numbering::Python)});
}

void Listing::doubt(std::size_t first) {
  for (Need& need : std::span(needs).subspan(first)) need.is_certain = false;
}

void Listing::blur() {
  is_stated = either(is_stated, Truth::Maybe);
  is_whole = false;
}

void Listing::append(Listing more) {
  std::ranges::move(more.needs, std::back_inserter(needs));
  is_stated = either(is_stated, more.is_stated);
  is_whole = is_whole && more.is_whole;
}

void Listing::fall_back_on(Listing later) {
  if (is_stated == Truth::Maybe) later.doubt();
  if (is_stated != Truth::Yes) append(std::move(later));
}

void Declared::add_license(std::string_view text, Line line) {
  if (license.empty()) std::tie(license, license_line) = std::pair(trim(text), std::move(line));
}

void Declared::blur() {
  for (Listing* listing : {&requirements, &extras, &python, &others}) listing->blur();
}

void Declared::fall_back_on(Declared later) {
  requirements.fall_back_on(std::move(later.requirements));
  extras.fall_back_on(std::move(later.extras));
  python.fall_back_on(std::move(later.python));
  others.append(std::move(later.others));
  inner.merge(later.inner);
  has_gaps_elsewhere = has_gaps_elsewhere || later.has_gaps_elsewhere;
  add_license(later.license, std::move(later.license_line));
}

std::string_view ProjectFile::text() const { return without_byte_order_mark(*bytes); }

std::optional<ProjectFile> ProjectFolder::open(std::string_view name) const {
  std::string full = path_within(path, name);
  const std::string* bytes = metadata_text(files, full, account);
  return bytes != nullptr ? std::optional(ProjectFile{std::move(full), bytes}) : std::nullopt;
}

void ProjectFolder::add_file(Listing& listing, std::string_view name,
                             std::string_view extra) const {
  constexpr std::size_t kMostFiles = 20;
  std::vector<std::string> names = {std::string(trim(name))};
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto file = i < kMostFiles ? open(names[i]) : std::nullopt;
    if (!file) {
      listing.blur();
      continue;
    }
    for (const std::string_view line : lines_of(file->text())) {
      if (!line.starts_with("-r ")) {
        listing.add_lines(line, *file, kRun, extra);
      } else if (names.size() <= kMostFiles) {
        names.push_back(path_within(folder_of(names[i]), requirement_on(line.substr(3))));
      }
    }
  }
}

void add_compiler(Listing& listing, const ProjectFolder& folder, std::string_view source,
                  std::optional<std::string_view> language, const Line& line) {
  const auto add = [&](std::string_view name, bool is_certain) {
    listing.needs.push_back({.kind = Need::Kind::Language,
                             .name = std::string(name),
                             .line = line,
                             .types = kBuild,
                             .is_certain = is_certain});
  };
  if (!source.ends_with(".pyx")) {
    if (!language_of_file(source).empty()) add(language_of_file(source), true);
    return;
  }
  // Cython writes C, unless the module or the file asks for C++.
  const std::string* text = folder.files.text(path_within(folder.path, source));
  const bool is_cxx = to_lower(language.value_or("")) == "c++" ||
                      (text != nullptr && language_in_heading(*text) == "c++");
  const bool is_known = is_cxx || (language && text != nullptr);
  if (is_cxx || !is_known) add("cxx", is_known);
  if (!is_cxx) add("c", is_known);
}

}  // namespace spacklint::upstream
