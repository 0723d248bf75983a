#include "lint/edit/editor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tuple>

#include "lint/base/regex.h"
#include "lint/facts/condition.h"
#include "lint/python/nodes.h"
#include "lint/recipe/module.h"
#include "lint/spec/compilers.h"

namespace spacklint {
namespace {

std::span<const python::Node> class_body(const Recipe& recipe) {
  if (recipe.evaluated == nullptr || recipe.evaluated->any().scope.tree != recipe.syntax) return {};
  return recipe.evaluated->any().node.back().children();
}

std::string type_text(const CallText& call, std::uint8_t types) {
  std::vector<std::string> names;
  for (const auto& [bit, name] :
       {std::pair(kBuild, "build"), {kLink, "link"}, {kRun, "run"}, {kTest, "test"}}) {
    if ((types & bit) != 0) names.push_back(call.quoted(name));
  }
  return names.size() == 1 ? names[0] : fmt::format("({})", fmt::join(names, ", "));
}

/// Whether `when=` comes before `type=` in most of the recipe's dependencies that have both.
bool puts_when_first(const Recipe& recipe) {
  int balance = 0;
  for (const DependencyDirective* line : recipe.dependencies) {
    const std::string_view text = recipe.owns(*line) ? line->site.text() : "";
    if (contains(text, "when=") && contains(text, "type="))
      balance += text.find("when=") < text.find("type=") ? 1 : -1;
  }
  return balance > 0;
}

VersionKey start_of(const Directive& directive) {
  const VersionList versions = versions_where(directive.when);
  return versions.ranges().empty() ? VersionKey() : versions.ranges()[0].low;
}

}  // namespace

bool lists_oldest_first(const Recipe& recipe) {
  int balance = 0;
  for (std::size_t i = 1; i < recipe.versions.size(); ++i) {
    const Place one = recipe.versions[i - 1]->name->locate();
    const Place other = recipe.versions[i]->name->locate();
    if (one.file == other.file && one.span != other.span &&
        !recipe.versions[i - 1]->version.is_branch_like() &&
        !recipe.versions[i]->version.is_branch_like())
      balance +=
          (one.span < other.span) == (recipe.versions[i - 1]->version < recipe.versions[i]->version)
              ? 1
              : -1;
  }
  return balance > 0;
}

std::string_view versions_text(const SpecText& spec) {
  const Span span = spec.spec()->version_span;
  return spec.text->value.substr(span.begin, span.size());
}

std::string with_versions(const SpecText& spec, std::string_view versions) {
  const std::string_view text = spec.text->value;
  const Spec& parsed = *spec.spec();
  const bool has_versions = parsed.versions.is_constrained();
  const std::size_t name_end = parsed.name.empty() ? 0 : parsed.name_span.end;
  const std::string_view rest = text.substr(has_versions ? parsed.version_span.end : name_end);
  const bool needs_space = !has_versions && !rest.empty() && rest[0] != ' ' && name_end == 0;
  return std::string(trim(fmt::format(
      "{}{}{}{}{}",
      text.substr(0, has_versions ? text.rfind('@', parsed.version_span.begin) : name_end),
      versions.empty() ? "" : "@", versions, needs_space ? " " : "", rest)));
}

std::string join_condition(std::initializer_list<std::string_view> parts) {
  return fmt::format("{}", fmt::join(split_words(fmt::format("{}", fmt::join(parts, " "))), " "));
}

RecipeEditor::RecipeEditor(const Recipe& recipe)
    : recipe_(recipe),
      file_(*recipe.file),
      line_end_(contains(file_.text(), "\r\n") ? "\r\n" : "\n") {}

std::string_view RecipeEditor::indent_of(const python::Node& statement) const {
  return file_.text({file_.line_at(statement.span.begin).begin, statement.span.begin});
}

bool RecipeEditor::has_comment_above(const python::Node& statement) const {
  return trim(file_.text(file_.line_at(file_.line_at(statement.span.begin).begin - 1)))
      .starts_with('#');
}

std::optional<RecipeEditor::Statement> RecipeEditor::statement_of(
    const Directive& directive) const {
  using python::Kind;
  if (!recipe_.owns(directive) || directive.call != directive.site) return std::nullopt;
  const python::Node* outermost = nullptr;
  bool has_default_args = false;
  for (std::span<const python::Node> block = class_body(recipe_);;) {
    const auto node = std::ranges::find_if(
        block, [&](const python::Node& each) { return each.span.contains(directive.site.span); });
    if (node == block.end() || !trim(indent_of(*node)).empty()) return std::nullopt;
    if (outermost == nullptr) outermost = &*node;
    if (node->kind == Kind::With) {
      has_default_args =
          has_default_args ||
          contains(file_.text({node->span.begin, node->back().span.begin}), "default_args");
      block = node->back().children();
      continue;
    }
    const std::string_view after = trim(file_.text(
        {node->span.end, std::max(node->span.end, file_.line_at(node->span.end - 1).end)}));
    if (node->kind != Kind::Expression || (*node)[0].kind != Kind::Call ||
        (*node)[0].span != directive.site.span || !(after.empty() || after.starts_with('#')))
      return std::nullopt;
    return Statement{&*node, outermost, block, CallText::of(*recipe_.syntax, (*node)[0]),
                     has_default_args};
  }
}

std::optional<const SpecText*> RecipeEditor::own_condition(const Directive& directive,
                                                           Statement& statement) const {
  const SpecText* own = nullptr;
  for (const SpecText& part : directive.when.parts) {
    if (part.spec() == nullptr) return std::nullopt;
    if (part.heads_a_block) continue;
    CallText::Argument* argument = statement.call.at(part.text->origin.span);
    if (argument == nullptr || part.text->origin.file != &file_) return std::nullopt;
    // Turn a positional condition into `when=`, so that arguments can then be removed or added
    // freely.
    if (argument == &statement.call.arguments.back() || !argument[1].keyword.empty())
      argument->keyword = "when";
    if (argument->keyword != "when") return std::nullopt;
    own = &part;
  }
  return directive.when.partly_unknown ? std::nullopt : std::optional(own);
}

void RecipeEditor::insert(const CallText& call, const python::Node& beside, bool goes_before,
                          bool is_apart) {
  const std::uint32_t end =
      file_.line_at(goes_before ? file_.line_at(beside.span.begin).begin - 1 : beside.span.end - 1)
          .end;
  // Lines that this editor adds at the same place form one paragraph, with no blank line between.
  const bool joins = !edits.empty() && edits.back().location.bytes == Span{end, end};
  const std::string_view gap = is_apart && !joins ? line_end_ : "";
  const std::string_view indent = indent_of(beside);
  edits.push_back(Edit::of({&file_, {end, end}},
                           fmt::format("{}{}{}{}{}", goes_before ? "" : gap, line_end_, indent,
                                       call.laid_out(indent, line_end_), goes_before ? gap : "")));
  deeds.push_back("add " + call.on_one_line());
}

template <typename... Lists>
bool RecipeEditor::add_paragraph(const CallText& call, const Lists&... lists) {
  const python::Node* last = nullptr;
  for (const python::Node& each : class_body(recipe_)) {
    const auto is_here = [&](const Directive* line) {
      return recipe_.owns(*line) && each.span.contains(line->site.span);
    };
    if ((std::ranges::any_of(lists, is_here) || ...)) last = &each;
  }
  if (last == nullptr || !trim(indent_of(*last)).empty()) return false;
  insert(call, *last, false, true);
  return true;
}

bool RecipeEditor::add_dependency(std::string_view spec, std::string_view condition,
                                  std::uint8_t types) {
  const ParsedSpec& wanted = intern_spec(spec, recipe_.spec_syntax());
  const Spec always;
  const std::optional<Spec>& parsed = intern_spec(condition, recipe_.spec_syntax()).spec;
  if (!wanted.spec || (!condition.empty() && !parsed)) return false;
  const Spec& when = condition.empty() ? always : *parsed;
  const std::string_view name = wanted.spec->name;

  // The new line goes beside the most similar dependency whose `with when` blocks hold under the
  // new line's condition.
  const DependencyDirective* nearest = nullptr;
  std::optional<Statement> anchor;
  std::tuple<bool, bool, bool, bool, std::ptrdiff_t, bool, bool, std::int64_t> best;
  bool is_oldest_first = false;
  for (const DependencyDirective* line : recipe_.dependencies) {
    std::optional<Statement> statement = statement_of(*line);
    const auto shuts_out = [&](const SpecText& part) {
      return part.heads_a_block && !when.satisfies(*part.spec());
    };
    if (!statement || line->implied || !own_condition(*line, *statement) ||
        std::ranges::any_of(line->when.parts, shuts_out))
      continue;
    const bool is_kin = line->name() == name;
    if (is_kin && nearest != nullptr && nearest->name() == name &&
        start_of(*line) > start_of(*nearest))
      is_oldest_first = true;
    const std::int64_t position = line->site.span.begin;
    const std::tuple likeness(
        !statement->has_default_args || line->types == types, is_kin,
        is_language(line->name()) == is_language(name),
        versions_where(line->when).intersects(when.versions),
        std::ranges::count_if(line->when.parts,
                              [](const SpecText& part) {
                                return part.heads_a_block && asks_beside_versions(*part.spec());
                              }),
        line->types == types,
        is_kin || !asks_beside_versions(line->when) || asks_beside_versions(when),
        is_kin && !is_oldest_first ? -position : position);
    if (nearest == nullptr || likeness > best)
      std::tie(nearest, anchor, best) = std::tuple(line, statement, likeness);
  }

  const bool is_alone = nearest == nullptr || is_language(nearest->name()) != is_language(name);
  CallText call{"depends_on"};
  if (anchor) call.quote = anchor->call.quote;
  call.arguments.push_back({"", call.quoted(spec)});
  std::vector<std::string_view> words = split_words(condition);
  for (const SpecText& part : is_alone ? std::span<const SpecText>() : nearest->when.parts) {
    const std::vector<std::string_view> given =
        split_words(part.heads_a_block ? part.text->value : "");
    std::erase_if(words, [&](std::string_view word) { return contains(given, word); });
  }
  const bool inherits_types = !is_alone && anchor->has_default_args;
  if (inherits_types ? anchor->call.find("type") != nullptr || nearest->types != types
                     : types != (kBuild | kLink))
    call.arguments.push_back({"type", type_text(call, types)});
  call.set("when", fmt::format("{}", fmt::join(words, " ")));
  if (call.arguments.size() == 3 && puts_when_first(recipe_))
    std::swap(call.arguments[1], call.arguments[2]);

  if (is_alone && is_language(name)) return add_paragraph(call, recipe_.versions, recipe_.variants);
  if (is_alone)
    return add_paragraph(call, recipe_.versions, recipe_.variants, recipe_.dependencies);
  const bool goes_first =
      nearest->name() == name ? !is_oldest_first : is_language(name) && name < nearest->name();
  const python::Node* beside = anchor->node;
  // Move past adjacent dependencies on the same package, so the new line does not separate them.
  for (const DependencyDirective* line : recipe_.dependencies) {
    if (goes_first || nearest->name() == name || line->name() != nearest->name()) continue;
    const std::optional<Statement> next = statement_of(*line);
    if (next && next->node == beside + 1 && next->siblings.data() == anchor->siblings.data())
      beside = next->node;
  }
  insert(call, *beside, goes_first && !has_comment_above(*beside));
  return true;
}

bool RecipeEditor::add_conflict(std::string_view spec, std::string_view condition) {
  CallText call{"conflicts"};
  call.arguments.push_back({"", call.quoted(spec)});
  call.set("when", condition);
  for (std::size_t i = recipe_.conflicts.size(); i-- > 0;) {
    const std::optional<Statement> kin = statement_of(*recipe_.conflicts[i]);
    if (!kin || kin->node != kin->outermost) continue;
    insert(call, *kin->node, false);
    return true;
  }
  return add_paragraph(call, recipe_.versions, recipe_.variants, recipe_.dependencies);
}

bool RecipeEditor::set_types(const DependencyDirective& line, std::uint8_t types) {
  std::optional<Statement> statement = statement_of(line);
  if (!statement || !own_condition(line, *statement) || has_comment_in(*statement->node))
    return false;
  CallText& call = statement->call;
  if (std::ranges::count(call.arguments, "", &CallText::Argument::keyword) != 1) return false;
  if (CallText::Argument* given = call.find("type")) {
    given->value = type_text(call, types);
  } else {
    call.arguments.insert(
        puts_when_first(recipe_) ? call.arguments.end() : call.arguments.begin() + 1,
        {"type", type_text(call, types)});
  }
  rewrite(*statement->node, call);
  return true;
}

bool RecipeEditor::set_keyword(const Directive& directive, std::string_view keyword,
                               std::string_view code) {
  std::optional<Statement> statement = statement_of(directive);
  if (!statement || has_comment_in(*statement->node)) return false;
  CallText& call = statement->call;
  if (CallText::Argument* given = call.find(keyword); code.empty()) {
    if (given == nullptr) return false;
    call.set(keyword, "");
    // With at most two arguments left, the call no longer needs a line for each argument.
    call.is_exploded = call.is_exploded && call.arguments.size() > 2;
  } else if (given != nullptr) {
    given->value = code;
  } else {
    call.arguments.push_back({std::string(keyword), std::string(code)});
  }
  rewrite(*statement->node, call);
  return true;
}

bool RecipeEditor::drop_versions(const Directive& directive) {
  std::optional<Statement> statement = statement_of(directive);
  const std::optional<const SpecText*> own =
      statement ? own_condition(directive, *statement) : std::nullopt;
  if (!own || *own == nullptr) return false;
  const std::string left = with_versions(**own, "");
  return set_keyword(directive, "when", left.empty() ? "" : statement->call.quoted(left));
}

Span RecipeEditor::lines_of(const python::Node& statement) const {
  return {file_.line_at(file_.line_at(statement.span.begin).begin - 1).end,
          file_.line_at(statement.span.end - 1).end};
}

bool RecipeEditor::remove(const Directive& directive) {
  const std::optional<Statement> statement = statement_of(directive);
  if (!statement) return false;
  if (statement->siblings.size() > 1) return remove(*statement->node);
  return statement->outermost->kind == python::Kind::With &&
         statement->outermost->back().children().data() == statement->node &&
         remove(*statement->outermost);
}

bool RecipeEditor::remove(const python::Node& statement) {
  if (file_.line_at(statement.span.begin).begin == 0 || !trim(indent_of(statement)).empty())
    return false;
  Span lines = lines_of(statement);
  const std::string_view rest =
      trim(file_.text({std::min(statement.span.end, lines.end), lines.end}));
  if (!rest.empty() && !rest.starts_with('#')) return false;
  const auto next = static_cast<std::uint32_t>(lines.end + line_end_.size());
  const std::string_view below =
      next < file_.text().size() ? trim(file_.text(file_.line_at(next))) : "";
  const auto takes_line_above = [&](const auto& test) {
    const Span above = file_.line_at(lines.begin);
    if (above.begin == 0 || !test(trim(file_.text(above)))) return false;
    lines.begin = file_.line_at(above.begin - 1).end;
    return true;
  };
  const auto is_comment = [](std::string_view line) { return line.starts_with('#'); };
  while ((below.empty() || is_comment(below)) && !indent_of(statement).empty() &&
         takes_line_above(is_comment)) {
  }
  if (below.empty()) takes_line_above([](std::string_view line) { return line.empty(); });
  edits.push_back(Edit::of({&file_, lines}, ""));
  return true;
}

bool RecipeEditor::move_above(const Directive& directive, const Directive& other) {
  const std::optional<Statement> moved = statement_of(directive);
  const std::optional<Statement> anchor = statement_of(other);
  if (!moved || !anchor || moved->siblings.data() != anchor->siblings.data() ||
      has_comment_above(*moved->node) || has_comment_above(*anchor->node))
    return false;
  // A single edit covers both statements, so that two moves in one list overlap and are applied in
  // separate rounds.
  const Span lines = lines_of(*moved->node);
  Span passed{lines_of(*anchor->node).begin, lines.begin};
  std::string_view between = file_.text(passed);
  between = between.substr(0, between.find_last_not_of(" \t\r\n") + 1);
  edits.push_back(Edit::of({&file_, {passed.begin, lines.end}},
                           fmt::format("{}{}", file_.text(lines), between)));
  return true;
}

bool RecipeEditor::has_comment_in(const python::Node& statement) const {
  return std::ranges::any_of(recipe_.syntax->comments(),
                             [&](Span comment) { return statement.span.contains(comment); });
}

void RecipeEditor::rewrite(const python::Node& statement, const CallText& call) {
  const Span span = statement.span;
  const std::string_view after = file_.text({span.end, file_.line_at(span.end - 1).end});
  edits.push_back(
      Edit::of({&file_, span}, call.laid_out(indent_of(statement), line_end_, code_points(after))));
}

bool RecipeEditor::replace(const Directive& directive, const Era& era,
                           std::optional<CallText> successor) {
  std::optional<Statement> statement = statement_of(directive);
  const std::optional<const SpecText*> own =
      statement ? own_condition(directive, *statement) : std::nullopt;
  if (!own) return false;
  const std::string_view indent = indent_of(*statement->node);
  const std::string before = statement->call.on_one_line();
  const bool has_versions = *own != nullptr && (*own)->spec()->versions.is_constrained();
  const std::string left =
      era.taken_from(has_versions ? versions_text(**own) : ":", versions_where(directive.when));
  const std::string condition = *own != nullptr ? with_versions(**own, left) : "@" + left;
  if (successor && !added_.insert(successor->on_one_line()).second) successor.reset();

  if (has_comment_in(*statement->node)) {
    // Laying the call out anew would lose its comments, so only its condition is edited.
    if (left.empty()) return false;
    if (successor) insert(*successor, *statement->node, true);
    const std::uint32_t end = statement->call.arguments.back().span.end;
    edits.push_back(
        *own != nullptr
            ? Edit::of((*own)->text->origin, statement->call.quoted(condition))
            : Edit::of({&file_, {end, end}}, fmt::format(",{}{}    when={}", line_end_, indent,
                                                         statement->call.quoted(condition))));
    deeds.push_back(fmt::format("limit {} to {}", before, condition));
    return true;
  }

  if (left.empty() && !successor) {
    if (statement->siblings.size() == 1) return false;
    edits.push_back(Edit::of({&file_, lines_of(*statement->node)}, ""));
    deeds.push_back("remove " + before);
    return true;
  }
  if (!left.empty() && successor)
    insert(*successor, *statement->node, !has_comment_above(*statement->node));
  if (!left.empty()) {
    const bool moves_when = *own == nullptr && statement->call.arguments.back().keyword == "type" &&
                            puts_when_first(recipe_);
    statement->call.set("when", condition);
    if (moves_when)
      std::iter_swap(statement->call.arguments.end() - 1, statement->call.arguments.end() - 2);
  }
  const CallText& kept = left.empty() ? *successor : statement->call;
  rewrite(*statement->node, kept);
  deeds.push_back(left.empty() ? fmt::format("change {} to {}", before, kept.on_one_line())
                               : fmt::format("limit {} to {}", before, condition));
  return true;
}

bool RecipeEditor::close(const Directive& directive, const Era& era) {
  return replace(directive, era, std::nullopt);
}

bool RecipeEditor::split(const DependencyDirective& line, const Era& era, std::string_view versions,
                         std::string_view further) {
  std::optional<Statement> statement = statement_of(line);
  const std::optional<const SpecText*> own =
      statement ? own_condition(line, *statement) : std::nullopt;
  CallText::Argument* spec = own ? statement->call.at(line.spec.text->origin.span) : nullptr;
  if (spec == nullptr) return false;
  CallText& call = statement->call;
  spec->value = call.quoted(with_versions(line.spec, versions));
  const std::string range = era.range();
  const bool moves_when =
      *own == nullptr && call.arguments.back().keyword == "type" && puts_when_first(recipe_);
  call.set("when", join_condition({*own != nullptr ? with_versions(**own, range)
                                   : range.empty() ? ""
                                                   : "@" + range,
                                   further}));
  if (moves_when && call.find("when") != nullptr)
    std::iter_swap(call.arguments.end() - 1, call.arguments.end() - 2);
  return replace(line, era, std::move(call));
}

bool RecipeEditor::add_row(const Substitutions& substitutions, bool goes_before) {
  using python::Kind;
  const auto has_all = [&](const python::Node& row) {
    return std::ranges::all_of(substitutions, [&](const auto& each) {
      return each.first.file == &file_ && row.span.contains(each.first.span);
    });
  };
  // Child nodes come before their parents, so the first table that matches is the innermost.
  for (const python::Node& table : recipe_.syntax->nodes()) {
    if (table.kind != Kind::List && table.kind != Kind::Tuple && table.kind != Kind::Dict) continue;
    const auto row = std::ranges::find_if(table.children(), has_all);
    if (row == table.children().end()) continue;
    Substitutions sorted = substitutions;
    std::ranges::sort(sorted, {}, [](const auto& each) { return each.first.span; });
    std::string text;
    std::string kept;
    std::uint32_t copied = row->span.begin;
    for (const auto& [place, replacement] : sorted) {
      if (place.span.begin < copied) continue;
      const std::string literal = CallText{.quote = '\''}.quoted(replacement);
      if (literal.size() != replacement.size() + 2 || contains(replacement, "\"") ||
          contains(replacement, "{"))
        return false;
      kept += file_.text({copied, place.span.begin});
      text.append(file_.text({copied, place.span.begin})).append(replacement);
      copied = place.span.end;
    }
    // Give up if the row has a further digest, which belongs to another download and must not be
    // copied.
    static const Regex kDigest("[0-9a-f]{32}");
    const std::string_view rest = file_.text({copied, row->span.end});
    if (kDigest.search(kept) || kDigest.search(rest)) return false;
    text += rest;
    const std::string gap =
        trim(indent_of(*row)).empty() ? fmt::format(",{}{}", line_end_, indent_of(*row)) : ", ";
    const std::uint32_t at = goes_before ? row->span.begin : row->span.end;
    edits.push_back(Edit::of({&file_, {at, at}}, goes_before ? text + gap : gap + text));
    deeds.push_back("add the row " + join_condition({text}));
    return true;
  }
  return false;
}

bool RecipeEditor::repeat_pin(const DependencyDirective& line, std::string_view pin) {
  const auto repinned = [&](const SpecText& spec) {
    return with_versions(spec,
                         fmt::format("{}{}", versions_text(spec).starts_with('=') ? "=" : "", pin));
  };
  std::optional<Statement> statement = statement_of(line);
  const std::optional<const SpecText*> own =
      statement ? own_condition(line, *statement) : std::nullopt;
  if (own && *own != nullptr && (*own)->spec()->versions.is_constrained()) {
    CallText::Argument* spec = statement->call.at(line.spec.text->origin.span);
    if (spec == nullptr) return false;
    spec->value = statement->call.quoted(repinned(line.spec));
    statement->call.set("when", repinned(**own));
    const auto is_older_and_above = [&](const DependencyDirective* other) {
      return recipe_.owns(*other) && other->site.span < line.site.span &&
             start_of(*other) < start_of(line) && start_of(*other) != VersionKey();
    };
    insert(statement->call, *statement->node,
           std::ranges::none_of(recipe_.dependencies_on(line.name()), is_older_and_above));
    return true;
  }
  Span span = line.spec.spec()->version_span;
  if (versions_text(line.spec).starts_with('=')) ++span.begin;
  const Place written = line.spec.text->literal(span);
  // The pin is not a plain statement, so try to copy its row in a table, such as a list of versions
  // that a loop goes through.
  if (statement || !written || written.file != &file_) return false;
  const std::size_t after = file_.text().find_first_not_of("'\", \t\r\n", written.span.end);
  return add_row({{written, std::string(pin)}},
                 after != std::string_view::npos && is_digit(file_.text()[after]));
}

bool RecipeEditor::add_version(const Version& version, const VersionDirective& model,
                               const VersionLine& line) {
  const bool goes_before = (version > model.version) != lists_oldest_first(recipe_);
  const auto checksums = model.checksums();
  const std::array<std::pair<std::string_view, const std::string*>, 3> others = {
      {{"url", &line.url}, {"tag", &line.tag}, {"commit", &line.commit}}};
  if (std::optional<Statement> statement = statement_of(model)) {
    CallText& call = statement->call;
    call.arguments[0] = {"", call.quoted(version.text())};
    std::erase_if(call.arguments, [&](const CallText::Argument& each) {
      return is_one_of(each.keyword, {"preferred", "deprecated"}) ||
             std::ranges::any_of(checksums, [&](const Argument* sum) {
               return sum->name != "sha256" && sum->value.span == each.span;
             });
    });
    if (!line.sha256.empty() && call.find("sha256") == nullptr)
      call.arguments.insert(call.arguments.begin() + 1, {"sha256", ""});
    call.set("sha256", line.sha256);
    for (const auto& [keyword, value] : others) call.set(keyword, *value);
    // With at most two arguments left, the call no longer needs a line for each argument.
    call.is_exploded = call.is_exploded && call.arguments.size() > 2;
    const bool leaves_block = model.is_set("deprecated") && statement->has_default_args;
    insert(call, leaves_block ? *statement->outermost : *statement->node, goes_before);
    return true;
  }
  Substitutions row = {{model.name->literal(), version.text()}};
  if (!checksums.empty() && checksums.back()->text != nullptr)
    row.emplace_back(checksums.back()->text->literal(), line.sha256);
  for (const auto& [keyword, value] : others) {
    // Only plain literals are replaced. A string that the loop builds from the version needs no
    // edit.
    const Text* text = model.text(keyword);
    if (text != nullptr && text->is_plain_literal() && !value->empty())
      row.emplace_back(text->literal(), *value);
  }
  return row.size() > 1 && add_row(row, goes_before);
}

}  // namespace spacklint
