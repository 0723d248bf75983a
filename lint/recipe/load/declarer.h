#pragma once

#include <string>
#include <vector>

#include "lint/base/string_map.h"
#include "lint/recipe/load/spack_world.h"

namespace spacklint {

/// Evaluates a module for one host, and gives each package class the directives called for it.
class Declarer final : public SpackWorld {
 public:
  /// The directives from the hosts that were evaluated so far, keyed by each call's place and
  /// arguments.
  using Merged = StringMap<Directive*>;

  /// If `merged` is null, what the module declares is taken to hold on every host.
  Declarer(Module& module, ModuleFinder& finder, Merged* merged, std::size_t host);

  /// Evaluates the module. Returns whether the module asked about the host.
  bool run();
  /// Copies the result of `run` to each of `hosts` on which the evaluation would have gone the same
  /// way. Returns the hosts that got the result.
  HostSet extend_among(HostSet hosts);

  python::Value declare(python::Interpreter& interpreter, const Signature& directive,
                        const python::Call& call) override;
  void enter_context(const python::Call& arguments, bool is_when) override;
  void leave_context() override { contexts_.pop_back(); }
  std::optional<std::string_view> host_fact(const python::HostQuestion& question) override;
  std::optional<python::Value> class_attribute(python::Interpreter& interpreter, python::Class& cls,
                                               std::string_view name) override;
  const python::Binding* find_base_class(std::string_view name) const override;
  void class_defined(python::Interpreter& interpreter, python::Class& cls) override;
  void lost_track(Place place) override;
  bool follows(python::Interpreter&, const python::Function&) override { return !has_recursed_; }
  bool is_loading() const override { return true; }
  api::Target target() const override { return module_.target(); }
  void note_fault(python::Interpreter& interpreter, LoadFault&& fault) override;
  void raised(python::Interpreter& interpreter, const python::Raise& raise) override;
  std::optional<python::Value> global(python::Interpreter& interpreter, std::string_view name,
                                      Place place) override;

 private:
  friend class DirectiveReader;

  /// Thrown to abort an evaluation that was meant for all hosts, once the module asks about its
  /// host.
  struct HostMatters {};

  struct Context {
    python::Call arguments;
    bool is_when;
  };

  /// The directives that were called since the last package class, wherever in the module. The next
  /// package class gets them.
  struct Pending {
    std::vector<AnyDirective> directives;
    /// A key for each directive, to match it across the hosts' evaluations. It is empty unless
    /// `merged_` is set.
    std::vector<std::string> keys;
    std::uint8_t unknown = 0;
    std::vector<const Doubt*> doubts;
  };

  python::Value import_from_repository(python::Interpreter& interpreter, std::string_view name,
                                       const SourceFile& importer) override;
  void import_implicitly(python::Interpreter& interpreter);
  /// Records that the next package class may have more of these `Fact`s than are known, and why.
  void doubt(std::uint8_t facts, Place place, std::string reason);
  /// Records that the evaluation used a value that differs by host. `seen_on(host)` gives that
  /// value, and the hosts on which it differs are removed from `alike_`.
  template <typename SeenOn>
  void depend_on(SeenOn seen_on);
  EvaluatedClass& record_of(python::Class& cls);
  SpecSyntax spec_syntax() const {
    return module_.dialect() == Dialect::Current ? SpecSyntax::Current : SpecSyntax::Legacy;
  }
  bool is_built_in() const { return is_built_in_file(module_.file()); }

  Module& module_;
  ModuleFinder& finder_;
  Merged* merged_;
  python::Scope* globals_ = nullptr;
  /// The base classes that Spack 1.x imports into a recipe of API 1. It is null if their sources
  /// are not available.
  const python::Scope* implicit_classes_ = nullptr;
  std::vector<Context> contexts_;
  Pending pending_;
  /// The hosts on which the run would have gone the same way so far.
  HostSet alike_ = kEveryHost;
  bool has_lost_track_ = false;
  /// Whether a function has recursed without end. Calls are then no longer followed, as they would
  /// only repeat the recursion.
  bool has_recursed_ = false;
};

}  // namespace spacklint
