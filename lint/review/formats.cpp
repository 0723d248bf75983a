#include "lint/report/formats.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "lint/review/change.h"
#include "lint/source/path.h"

namespace spacklint::review {
namespace {

std::string versions_of(const Change& change) {
  constexpr std::size_t kMostShown = 6;
  const std::vector<std::string>& all = change.versions;
  if (all.empty() || (all.size() == 1 && contains(change.message, " " + all[0]))) return "";
  return all.size() <= kMostShown
             ? fmt::format(", for version{} {}", all.size() == 1 ? "" : "s", fmt::join(all, ", "))
             : fmt::format(", for {} versions from {} to {}", all.size(), all.back(), all.front());
}

/// The changes that need a second look, and then the others, each under a heading that `section`
/// writes.
template <typename Section>
std::string in_sections(std::span<const Change> changes, std::size_t most_bytes, Section section) {
  std::string text;
  for (const bool needs_a_look : {true, false}) {
    std::string lines;
    std::size_t left_out = 0;
    for (const Change& each : changes) {
      if (each.needs_a_look != needs_a_look) continue;
      if (lines.size() > most_bytes) {
        ++left_out;
        continue;
      }
      lines += printable(fmt::format("{}:{}: {} {}{}", relative_path(each.location.path),
                                     each.location.begin.line, each.package, each.message,
                                     versions_of(each))) +
               "\n";
    }
    if (left_out > 0) lines += fmt::format("{} more not shown.\n", left_out);
    if (!lines.empty())
      text += text.empty() ? section(needs_a_look ? "Worth a second look" : "What changes", lines)
                           : "\n" + section("What else changes", lines);
  }
  return text;
}

}  // namespace

std::string as_text(std::span<const Change> changes) {
  return in_sections(changes, SIZE_MAX, [](std::string_view heading, const std::string& lines) {
    return fmt::format("{}:\n{}", heading, lines);
  });
}

std::string as_markdown(std::span<const Change> changes) {
  // Limit the size, since GitHub drops a step's whole summary if it exceeds 1 MiB, and a step may
  // hold several reports.
  constexpr std::size_t kMostBytes = 50'000;
  if (changes.empty()) return "**The recipes mean what they did.**\n";
  return in_sections(changes, kMostBytes, [](std::string_view heading, const std::string& lines) {
    return fmt::format("**{}**\n\n{}", heading, code_block(lines));
  });
}

std::string as_json(std::span<const Change> changes) {
  using Json = nlohmann::ordered_json;
  std::vector<std::string> objects;
  for (const bool needs_a_look : {true, false}) {
    for (const Change& each : changes) {
      if (each.needs_a_look != needs_a_look) continue;
      const Json object = {
          {"package", each.package},          {"kind", each.kind},
          {"message", each.message},          {"path", relative_path(each.location.path)},
          {"line", each.location.begin.line}, {"versions", each.versions},
          {"needs_a_look", needs_a_look}};
      objects.push_back(object.dump(-1, ' ', false, Json::error_handler_t::replace));
    }
  }
  return fmt::format("[{}]\n", fmt::join(objects, ",\n "));
}

}  // namespace spacklint::review
