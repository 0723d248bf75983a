#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "lint/config/configuration.h"
#include "lint/config/spec_string.h"

namespace spacklint::config {

/// One root spec of an environment. It is a single item of a list, or a combination of one piece
/// from each row of a matrix.
struct Root {
  std::vector<const SpecString*> pieces{};
  /// The conditions under which the root is in the environment: each is a `when:` as written, or
  /// the path of a file that may not apply.
  std::vector<std::string_view> conditions{};
  /// Whether Spack may combine or solve the pieces differently from how they are read here.
  bool is_doubtful = false;
  /// The name of the group of specs that the root is solved with. It is empty for a root outside
  /// any group.
  std::string_view group{};
  /// Whether the root intersects an `exclude` of its matrix without satisfying it. Before 0.20,
  /// Spack excluded such a root too.
  bool overlaps_an_exclusion = false;

  /// The first piece that names the root's package, or null if none does.
  const SpecString* named() const;
  std::string to_string() const;
  /// The root's valid pieces merged into one spec. The spans in the result are meaningless.
  Spec merged() const;
};

/// An environment's `specs`, with its definitions and matrices written out.
class SpecLists {
 public:
  /// A `$name` that Spack cannot expand.
  struct BadReference {
    const yaml::Node* node;
    std::string_view name;
    /// Whether the name is defined, but only after this use.
    bool is_early;
  };

  /// An `exclude` item that matches none of its matrix's specs, but would match if `sigil` (`^` or
  /// `%`) were put before it.
  struct IdleExclusion {
    const yaml::Node* node;
    char sigil;
  };

  SpecLists(const Configuration& configuration, SpecSyntax syntax);

  const std::vector<Root>& roots() const { return roots_; }
  /// Every item of every list, once for each sigil that it is used with.
  const std::deque<SpecString>& strings() const { return strings_; }
  const std::vector<BadReference>& bad_references() const { return bad_references_; }
  std::vector<IdleExclusion> idle_exclusions() const;
  std::vector<std::string_view> defined_names() const;
  bool has_run_out() const { return has_run_out_; }

 private:
  using Roots = std::vector<Root>;

  struct Definition {
    struct Part {
      const yaml::Node* list;
      /// The `when:` under which this part applies, or the path of its file if that file may not
      /// apply. It is empty if the part always applies.
      std::string_view condition;
    };
    std::vector<Part> parts;
    /// The YAML key at which the name is first defined.
    const yaml::Node* first = nullptr;
    bool is_in_one_file = true;
  };

  void add_definition(const Value& item);
  Roots expand(const yaml::Node& list, std::string_view sigil);
  Roots expand_reference(const yaml::Node& item, std::string_view sigil);
  Roots expand_definition(Definition& definition, std::string_view sigil);
  Roots expand_group(const yaml::Node& item);
  Roots expand_matrix(const yaml::Node& item, std::string_view sigil);
  void exclude(const yaml::Node& list, Roots& product);
  const SpecString& string_for(const yaml::Node& item, std::string_view sigil);
  bool spend(std::size_t specs);

  SpecSyntax syntax_;
  std::map<std::string_view, Definition> definitions_;
  /// The definitions that are being expanded, outermost first.
  std::vector<const Definition*> open_;
  std::map<std::pair<const yaml::Node*, std::string_view>, const SpecString*> known_strings_;
  std::deque<SpecString> strings_;
  Roots roots_;
  std::vector<BadReference> bad_references_;
  /// For each `exclude` item, the sigil that it would need in order to match, or 0 once it has
  /// matched a spec of some matrix.
  std::map<const yaml::Node*, char> exclusions_;
  std::size_t spent_ = 0;
  bool has_run_out_ = false;
};

}  // namespace spacklint::config
