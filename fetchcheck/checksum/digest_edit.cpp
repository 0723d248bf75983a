#include "fetchcheck/checksum/digest_edit.h"

#include <fmt/format.h>

#include "fetchcheck/sources/hasher.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/python/syntax.h"

namespace spacklint::fetch {
namespace {

constexpr std::string_view kBlank = " \t\r\n\f\\";

bool encloses(const Place& outer, const Place& inner) {
  return outer && outer.file == inner.file && outer.span.contains(inner.span);
}

/// The place of the digest's characters: within one string literal, or from the first to the last
/// of several adjacent literals. Empty if the digest is computed in another way.
Place written_digest(const Argument& argument) {
  if (argument.text == nullptr) return {};
  if (const Place whole = argument.text->literal()) return whole;
  Place joined;
  std::size_t covered = 0;
  bool adjacent = true;
  argument.text->for_each_segment([&](const Segment& segment) {
    if (!joined) joined = {segment.file, {segment.file_offset, segment.file_offset}};
    adjacent = adjacent && segment.file == joined.file && segment.file_offset >= joined.span.end &&
               joined.file->text({joined.span.end, segment.file_offset})
                       .find_first_not_of("'\"+ \t\r\n\\") == std::string_view::npos;
    joined.span.end = segment.file_offset + segment.in_text.size();
    covered += segment.in_text.size();
  });
  if (!joined || !adjacent || covered != argument.text->value.size()) return {};
  const std::string_view text = joined.file->text();
  return text[joined.span.begin - 1] == text[joined.span.end] ? joined : Place();
}

/// The span of an argument that is written in the call itself, including its keyword and any
/// parentheses around its value.
Span extent_of(const Argument& argument) {
  const std::string_view text = argument.value.file->text();
  std::size_t begin = argument.value.span.begin;
  std::size_t end = argument.value.span.end;
  for (;;) {
    const std::size_t before = text.find_last_not_of(kBlank, begin - 1);
    const std::size_t after = text.find_first_not_of(kBlank, end);
    if (text[before] != '(' || text[after] != ')') break;
    begin = before;
    end = after + 1;
  }
  return Span::of(argument.keyword ? argument.keyword.span.begin : begin, end);
}

Edit edit_at(const SourceFile* file, std::size_t begin, std::size_t end, std::string_view text) {
  return Edit::of({file, Span::of(begin, end)}, std::string(text));
}

/// An edit that removes an argument from its call, with the comma before it or else the one after
/// it.
std::optional<Edit> removal_of(const Argument& argument) {
  const SourceFile* file = argument.value.file;
  const std::string_view text = file->text();
  const Span span = extent_of(argument);
  const std::size_t before = text.find_last_not_of(kBlank, span.begin - 1);
  const bool in_comment =
      contains(file->text({file->line_at(before).begin, static_cast<std::uint32_t>(before)}), "#");
  if (text[before] == ',' && !in_comment) return edit_at(file, before, span.end, "");
  const std::size_t after = text.find_first_not_of(kBlank, span.end);
  if (text[after] != ',') return std::nullopt;
  return edit_at(file, span.begin, text.find_first_not_of(kBlank, after + 1), "");
}

/// If the digest is written as in `md5 = "..."`, the place of the algorithm's name there.
Place label_of(const Place& digest) {
  static const Regex kLabel(
      R"((?i)(md5|sha1|sha224|sha384|sha512)(?:_?sum)?\s*=[\s(\\]*[ur]?['"]+$)");
  constexpr std::uint32_t kReach = 200;
  const std::uint32_t end = digest.span.begin;
  const auto found = kLabel.search(digest.file->text({end - std::min(end, kReach), end}));
  if (!found) return {};
  const std::size_t begin = (*found)[1].data() - digest.file->text().data();
  return {digest.file, Span::of(begin, begin + (*found)[1].size())};
}

void name_sha256(const Source& source, const Argument& argument, DigestEdit& edit) {
  const bool spelt_out = is_spelt_out(argument, source.directive->call);
  if (!argument.keyword && argument.name == "checksum") {
    // A table that feeds the positional argument may hold digests of any algorithm.
    if (!spelt_out) return;
    const std::size_t begin = extent_of(argument).begin;
    return edit.others.push_back(edit_at(argument.value.file, begin, begin, "sha256="));
  }
  if (argument.name.ends_with(kSha256)) return;

  const Place keyword = argument.keyword;
  const std::size_t offset = keyword ? keyword.text().find(argument.name) : std::string_view::npos;
  if (offset == std::string_view::npos) {
    if (argument.name != "checksum") edit.obstacle = "its keyword is computed";
    return;
  }
  const std::size_t begin = keyword.span.begin + offset;
  if (edit.digest && keyword.file != edit.digest.file) {
    if (argument.name != "checksum")
      edit.obstacle = "the digest and its keyword are in different files";
    return;
  }
  edit.keyword = {keyword.file, Span::of(begin, begin + argument.name.size())};
  // If some versions or resources could not be evaluated, the table may have further rows, whose
  // digests stay as they are.
  edit.is_mixed =
      !spelt_out && !(source.recipe->knows(kVersions) && source.recipe->knows(kResources));
}

/// Renames the variable whose name contains `label`, the old algorithm's name, so that it says
/// sha256. Returns false if it is not a plain variable of the recipe's file, or the new name is
/// taken.
bool rename_variable(const Recipe& recipe, const Place& label, DigestEdit& edit) {
  using python::Kind;
  if (label.file != recipe.file) return false;
  const python::SyntaxTree& tree = *recipe.syntax;
  const auto assignment = std::ranges::find_if(tree.nodes(), [&](const python::Node& node) {
    return node.kind == Kind::Assign && node[0].kind == Kind::Name &&
           node[0].span.contains(label.span);
  });
  if (assignment == tree.nodes().end()) return false;
  const std::string_view name = tree.text((*assignment)[0]);
  const std::size_t offset = label.span.begin - (*assignment)[0].span.begin;
  const std::string algorithm =
      is_upper(label.text()[0]) ? to_upper(kSha256) : std::string(kSha256);
  const std::string renamed = std::string(name).replace(offset, label.span.size(), algorithm);
  std::vector<Span> uses;
  for (const python::Node& parent : tree.nodes()) {
    for (const python::Node& node : parent.children()) {
      if (node.kind != Kind::Name || (parent.kind == Kind::Keyword && &node == &parent[0]))
        continue;
      const bool is_member = parent.kind == Kind::Attribute && &node == &parent[1];
      if (tree.text(node) == renamed || (is_member && tree.text(node) == name)) return false;
      if (tree.text(node) == name) uses.push_back(node.span);
    }
  }
  for (const Span use : uses)
    edit.others.push_back(
        edit_at(label.file, use.begin + offset, use.begin + offset + label.span.size(), algorithm));
  edit.ties.emplace_back(label.file, uses.front());
  edit.renamed_variable = name;
  return true;
}

}  // namespace

bool is_old(std::string_view digest) {
  return !is_one_of(algorithm_of_digest(digest), {"", kSha256});
}

bool has_old_keyword(const Argument& argument) {
  return is_one_of(argument.name, {"md5", "sha1", "sha224", "sha384", "sha512"});
}

bool is_spelt_out(const Argument& argument, const Place& call) {
  const Place digest = written_digest(argument);
  if (!encloses(call, argument.value) || !encloses(argument.value, digest)) return false;
  const auto only_quoting = [&](std::uint32_t begin, std::uint32_t end) {
    return call.file->text({begin, end}).find_first_not_of("'\"()uUrRfF \t\r\n") ==
           std::string_view::npos;
  };
  return only_quoting(argument.value.span.begin, digest.span.begin) &&
         only_quoting(digest.span.end, argument.value.span.end);
}

DigestEdit DigestEdit::of(const Source& source) {
  // If the directive has several checksums, keep only one, since Spack might use any other in place
  // of the sha256.
  const auto checksums = source.directive->checksums();
  std::vector<const Argument*> removed(checksums.begin(), checksums.end());
  const Argument* kept = source.checksum;
  if (!contains(removed, kept)) removed.clear();
  for (const Argument* argument : removed) {
    if (argument->name == kSha256) kept = argument;
  }
  std::erase(removed, kept);

  DigestEdit edit{.digest = written_digest(*kept)};
  name_sha256(source, *kept, edit);
  if (edit.digest) {
    edit.ties.push_back(key_of(edit.digest));
    // A sha256 under the name of another algorithm would mislead.
    if (const Place label = label_of(edit.digest);
        label && !encloses(kept->keyword, label) && !rename_variable(*source.recipe, label, edit)) {
      edit.obstacle = fmt::format("it is stored under the name '{}'", label.text());
    }
  } else {
    edit.obstacle = "the digest is computed";
  }
  for (const Argument* argument : removed) {
    const Place& call = source.directive->call;
    const bool removable = is_spelt_out(*argument, call) && is_spelt_out(*kept, call);
    if (const std::optional<Edit> removal = removable ? removal_of(*argument) : std::nullopt) {
      edit.others.push_back(*removal);
    } else {
      edit.obstacle = "it has a second checksum that cannot be removed";
    }
  }
  return edit;
}

Fix DigestEdit::fix(const std::string& sha256) const {
  Fix result{Applicability::Safe, others};
  result.edits.push_back(Edit::of(digest, sha256));
  if (keyword)
    result.edits.push_back(Edit::of(keyword, is_mixed ? "checksum" : std::string(kSha256)));
  return result;
}

}  // namespace spacklint::fetch
