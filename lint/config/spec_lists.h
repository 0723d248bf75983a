#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "lint/config/configuration.h"
#include "lint/config/spec_string.h"

namespace spacklint::config {

/// One spec of an environment: an item of a list, or one from each row of a matrix.
struct Root {
  std::vector<const SpecString*> pieces{};
  /// The `when:`s, as written, under which it is there.
  std::vector<std::string_view> conditions{};
  /// Spack may put the pieces together in another way than they are taken here.
  bool is_doubtful = false;
  /// The group that it is solved with; empty for the environment's own.
  std::string_view group{};

  /// The piece that names its package; null if none does.
  const SpecString* named() const;
  std::string to_string() const;
  /// Its valid pieces as one spec, whose spans mean nothing.
  Spec merged() const;
};

/// An environment's `specs`, with its definitions and matrices written out.
class SpecLists {
 public:
  /// A `$name` that Spack cannot expand.
  struct BadReference {
    const yaml::Node* node;
    std::string_view name;
    /// It is defined, but only after this use.
    bool is_early;
  };

  /// An `exclude` of a matrix that matches none of its specs, and that would with `sigil` before
  /// it.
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
      /// Empty if it always counts.
      std::string_view condition;
    };
    std::vector<Part> parts;
    /// The key where it is first defined.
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
  /// Those that are being expanded, outermost first.
  std::vector<const Definition*> open_;
  std::map<std::pair<const yaml::Node*, std::string_view>, const SpecString*> known_strings_;
  std::deque<SpecString> strings_;
  Roots roots_;
  std::vector<BadReference> bad_references_;
  /// By exclusion: the sigil that it lacks, or 0 once it has matched a spec of some matrix.
  std::map<const yaml::Node*, char> exclusions_;
  std::size_t spent_ = 0;
  bool has_run_out_ = false;
};

}  // namespace spacklint::config
