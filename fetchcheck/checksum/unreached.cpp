#include "fetchcheck/checksum/unreached.h"

#include <fmt/format.h>

#include <deque>
#include <map>
#include <set>

#include "fetchcheck/checksum/digest_edit.h"
#include "fetchcheck/sources/hasher.h"
#include "fetchcheck/sources/mirror.h"
#include "lint/base/strings.h"
#include "lint/python/syntax.h"

namespace spacklint::fetch {
namespace {

using python::Node;
using Syntax = python::Kind;

/// Owns the texts, arguments and directives that are built by hand for code that the evaluator did
/// not reach.
struct MadeUp {
  std::deque<Text> texts;
  std::deque<std::vector<Argument>> arguments;
  std::deque<SourceDirective> directives;
};

/// The calls and strings of one file that the evaluated sources use.
struct Reached {
  std::set<Span> calls;
  /// The file offsets of the string pieces that make up the evaluated sources' arguments and URLs.
  std::set<std::uint32_t> strings;
  /// The sources whose digest is written in this file, but outside their call, as in a table.
  std::vector<const Source*> fed_by_table;
  bool selected = false;
};

std::map<const SourceFile*, Reached> reached_by_file(std::span<const Source> sources) {
  std::map<const SourceFile*, Reached> files;
  const auto add_text = [&](const Text* text) {
    if (text == nullptr) return;
    text->for_each_segment([&](const Segment& s) { files[s.file].strings.insert(s.file_offset); });
  };
  for (const Source& source : sources) {
    files[source.recipe->file].selected |= source.selected;
    for (const Link& link : source.links) add_text(link.written);
    if (source.directive == nullptr) continue;
    const Place& call = source.directive->call;
    files[call.file].calls.insert(call.span);
    for (const Argument& argument : source.directive->arguments) add_text(argument.text);
    if (!source.digest().empty() && !is_spelt_out(*source.checksum, call)) {
      files[digest_place(source).file].fed_by_table.push_back(&source);
    }
  }
  return files;
}

class UnreachedFinder {
 public:
  UnreachedFinder(const Recipe& recipe, const Reached& reached, MadeUp& made_up,
                  std::vector<Source>& found)
      : recipe_(recipe), tree_(*recipe.syntax), reached_(reached), made_(made_up), found_(found) {}

  void search() {
    tree_.root().walk([&](const Node& node) {
      if (node.kind == Syntax::String) read_string(node);
      return node.kind != Syntax::Call || !read_call(node);
    });
  }

 private:
  Span content_of(const Node& string) const {
    return python::Quoting::of(tree_.text(string)).content(string.span);
  }

  /// Makes a Text of a string literal. Returns null unless `node` is a string without escapes.
  const Text* text_of(const Node& node) {
    if (node.kind != Syntax::String || contains(tree_.text(node), "\\")) return nullptr;
    return &made_.texts.emplace_back(Text{tree_.file().text(content_of(node)), tree_.place(node)});
  }

  SourceDirective& make_directive(Place call, std::vector<Argument> arguments) {
    SourceDirective& directive = made_.directives.emplace_back();
    directive.call = directive.site = call;
    directive.arguments = made_.arguments.emplace_back(std::move(arguments));
    return directive;
  }

  Source& add(const SourceDirective& directive, std::string label, Place place) {
    return found_.emplace_back(Source{.kind = Source::Kind::File,
                                      .recipe = &recipe_,
                                      .directive = &directive,
                                      .label = std::move(label),
                                      .place = place,
                                      .problem = "no host that spacklint evaluates fetches it",
                                      .checksum = directive.checksums().back(),
                                      .selected = reached_.selected});
  }

  /// Adds a source if `call` is an unevaluated `version` or `resource` with an old digest. Returns
  /// true if the call's arguments need no further search.
  bool read_call(const Node& call) {
    const std::string_view callee = tree_.text(call[0]);
    if (!is_one_of(callee, {"version", "resource"})) return false;
    if (reached_.calls.contains(call.span)) {
      // This call was evaluated. Search its arguments only if one is a subscript, a conditional or
      // a call, which may hold digests that were not chosen.
      return std::none_of(call.children().begin(), call.children().end(), [](const Node& given) {
        const Node& value = given.kind == Syntax::Keyword ? given.back().bare() : given.bare();
        return value.kind == Syntax::Subscript || value.kind == Syntax::Conditional ||
               value.kind == Syntax::Call;
      });
    }
    std::vector<Argument> arguments;
    for (std::size_t i = 1; i < call.size(); ++i) {
      const bool named = call[i].kind == Syntax::Keyword;
      const Node& value = (named ? call[i].back() : call[i]).bare();
      if (named) {
        arguments.push_back(
            {tree_.text(call[i][0]), tree_.place(call[i][0]), tree_.place(value), text_of(value)});
      } else if (callee == "version" && i <= 2 && value.kind == Syntax::String) {
        arguments.push_back({i == 1 ? "name" : "checksum", {}, tree_.place(value), text_of(value)});
      }
    }
    const SourceDirective& directive = make_directive(tree_.place(call), std::move(arguments));
    if (directive.checksums().empty()) return false;
    const Argument& checksum = *directive.checksums().back();
    if (checksum.text == nullptr ? !has_old_keyword(checksum) : !is_old(checksum.text->value)) {
      return false;
    }
    const Text* name = directive.text("name");
    Source& source = add(
        directive, name ? fmt::format("{} {}", callee, name->value) : fmt::format("a {}", callee),
        tree_.place(call[0]));
    if (const Text* url = directive.text("url")) {
      source.links = {{std::string(url->value), url, url->locate()}};
      source.problem.clear();
      const Argument* expand = directive.argument("expand");
      source.mirror_suffix =
          mirror_suffix(url->value, expand == nullptr || expand->value.text() != "False",
                        source.text("extension"));
    }
    return true;
  }

  /// The size in bytes of the smallest syntax node that contains both spans.
  std::uint32_t common_extent(Span one, Span other) const {
    std::uint32_t size = tree_.root().span.size();
    tree_.root().walk([&](const Node& node) {
      const bool holds_both = node.span.contains(one) && node.span.contains(other);
      if (holds_both) size = node.span.size();
      return holds_both;
    });
    return size;
  }

  /// Adds a source for a string that is an unused old digest. It is assumed to be passed in the
  /// same way as the nearest digest that an evaluated source takes from a table.
  void read_string(const Node& node) {
    const Span content = content_of(node);
    const std::string_view digest = tree_.file().text(content);
    if (!is_old(digest) || reached_.strings.contains(content.begin)) return;
    using Distance = std::pair<bool, std::uint32_t>;
    std::map<Distance, std::map<PlaceKey, const Source*>> neighbours;
    for (const Source* other : reached_.fed_by_table) {
      const bool unlike = other->digest().size() != digest.size();
      // A string of 40 hexadecimal digits is taken for a git commit, unless the other digest is a
      // sha1 too.
      if (unlike && algorithm_of_digest(digest) == "sha1") continue;
      neighbours[{unlike, common_extent(content, digest_place(*other).span)}].emplace(
          key_of(other->checksum->value), other);
    }
    if (neighbours.empty()) return;
    for (const auto& [value, other] : neighbours.begin()->second) {
      Argument checksum = *other->checksum;
      checksum.text = text_of(node);
      Source& source = add(make_directive(other->directive->call, {checksum}),
                           "another host's source", checksum.text->locate());
      source.manual_download = other->manual_download;
    }
  }

  const Recipe& recipe_;
  const python::SyntaxTree& tree_;
  const Reached& reached_;
  MadeUp& made_;
  std::vector<Source>& found_;
};

}  // namespace

Inventory unreached_digests(const RecipeSet& recipes, std::span<const Source> sources) {
  const auto made_up = std::make_shared<MadeUp>();
  Inventory inventory{.storage = {made_up}};
  std::map<const SourceFile*, Reached> reached = reached_by_file(sources);
  const bool all_selected =
      std::all_of(sources.begin(), sources.end(), [](const Source& one) { return one.selected; });
  for (const RecipeRef& target : recipes.targets) {
    const Recipe& recipe = recipes.workspace.load(target);
    if (recipe.problem) continue;
    reached[recipe.file].selected |= all_selected;
    UnreachedFinder(recipe, reached[recipe.file], *made_up, inventory.sources).search();
  }
  return inventory;
}

}  // namespace spacklint::fetch
