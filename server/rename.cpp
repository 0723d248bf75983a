#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "server/findings.h"
#include "server/uses.h"

namespace spacklint::server {
namespace {

[[noreturn]] void refuse(std::string why) { throw Refusal{Refusal::Code::Failed, std::move(why)}; }

bool is_in_project(const Request& request, const std::string& path) {
  const CheckPlan& plan = request.project.plan;
  return is_within(path, plan.paths[0]) &&
         std::ranges::none_of(plan.selection.foreign_folders,
                              [&](const auto& each) { return is_within(path, each); });
}

void require_own_variant(Focus& focus) {
  const auto definitions =
      focus.token.is_variant() ? focus.variants() : std::vector<const VariantDirective*>();
  if (definitions.empty()) refuse("only a variant that is declared can be renamed");
  if (focus.owners().size() > 1) refuse("this is asked of a virtual; rename it in one provider");
  for (const VariantDirective* definition : definitions) {
    const Place name = definition->name->literal();
    if (!name || !is_recipe(name.file->path()) ||
        !is_in_project(focus.request, name.file->path())) {
      refuse(fmt::format("'{}' is not spelt out in a recipe of this workspace, but comes from {}",
                         focus.word(), definition->call.file->path()));
    }
  }
}

/// The lines of a file that seem to use the variant in a way that no analysis followed.
std::vector<int> other_lines(const SourceFile& file, const std::string& name,
                             const std::vector<Use>& uses) {
  const Regex pattern(fmt::format(R"((?:[+~]|['"])(\Q{}\E)(?![\w-]))", name));
  const python::ParseResult parsed = python::parse(file, python::OnError::Recover);
  std::vector<int> lines;
  for (const Regex::Groups& match : pattern.search_all(file.text())) {
    const auto offset = static_cast<std::uint32_t>(match[1].data() - file.text().data());
    const Token token = token_in_recipe(parsed.tree.get(), offset);
    const bool is_anothers =
        token.kind != Token::Kind::None && (!token.is_variant() || !token.owner.empty());
    const auto is_there = [&](const Use& use) {
      return use.location.path == file.path() && use.location.bytes.contains({offset, offset});
    };
    if (!is_anothers && std::ranges::none_of(uses, is_there))
      lines.push_back(file.position(offset).line);
  }
  return lines;
}

}  // namespace

Json prepare_rename(const Request& request) {
  Focus focus(request);
  // Only variants are renamed here. Any other name is left to the editor's Python language server.
  if (!focus.token.is_variant()) return nullptr;
  require_own_variant(focus);
  return range_of(request.text(), focus.token.span);
}

Json rename_variant(const Request& request) {
  static const Regex kName(R"(\w[\w-]*)");
  Focus focus(request);
  if (!focus.token.is_variant()) return nullptr;
  require_own_variant(focus);
  const auto name = request.params.at("newName").get<std::string>();
  if (!kName.search(name, 0, Regex::Anchor::Both) || is_reserved_variant_name(name))
    refuse(fmt::format("'{}' cannot be the name of a variant", name));
  if (focus.owners()[0]->has_variant(name))
    refuse(fmt::format("there is a variant '{}' already", name));

  const std::vector<Use> uses = find_uses(focus);
  Json changes = Json::object();
  std::vector<std::string> left;
  const auto leave = [&](const std::string& path, int line, std::string_view why) {
    left.push_back(
        fmt::format("{}:{} ({})", relative_path(path, request.project.plan.paths[0]), line, why));
  };
  for (const auto& [location, range, is_declaration, obstacle] : uses) {
    if (!obstacle.empty() || !is_in_project(request, location.path)) {
      leave(location.path, location.begin.line,
            obstacle.empty() ? "it is outside the workspace" : obstacle);
    } else {
      changes[request.client.uri_of(location.path)].push_back(
          {{"range", range}, {"newText", name}});
    }
    if (!is_declaration) continue;
    const SourceFile home(location.path, text_of(request.texts, location.path));
    for (const int line : other_lines(home, std::string(focus.word()), uses))
      leave(location.path, line, "it may be meant there");
  }
  sort_unique(left);
  if (!left.empty())
    show_warning(fmt::format("'{}' was not renamed at {}", focus.word(), fmt::join(left, ", ")));
  return {{"changes", std::move(changes)}};
}

}  // namespace spacklint::server
