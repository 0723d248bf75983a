#pragma once

#include <map>
#include <string>
#include <vector>

#include "lint/recipe/load/spack_world.h"

namespace spacklint {

/// Evaluates a module for one host, and gives each package class the directives called for it.
class Declarer final : public SpackWorld {
 public:
  /// The directives of the hosts so far, by what they were called with.
  using Merged = std::map<std::string, Directive*>;

  /// Without `merged`, what the module declares is taken to hold on every host.
  Declarer(Module& module, ModuleFinder& finder, Merged* merged, std::size_t host);

  /// Returns whether the module asked about the host.
  bool run();
  /// After `run`: whether another processor under the same system could change the result.
  bool heeds_machine() const { return heeds_machine_; }
  /// After `run`: takes the result to hold on `other` too.
  void extend_to(std::size_t other);

  python::Value declare(python::Interpreter& interpreter, std::string_view directive,
                        const python::Call& call) override;
  void enter_context(const python::Call& arguments, bool is_when) override;
  void leave_context() override { contexts_.pop_back(); }
  std::optional<std::string_view> host_fact(std::string_view name) override;
  const python::Scope* base_classes() const override;
  void class_defined(python::Interpreter& interpreter, python::Class& cls) override;
  void lost_track(Place) override { pending_.unknown = kEveryFact; }

 private:
  friend class DirectiveReader;

  /// Ends a run without `merged_`, which is of no use once the host matters.
  struct HostMatters {};

  struct Context {
    python::Call arguments;
    bool is_when;
  };

  /// Directives wait for the next package class, wherever in the module they are called.
  struct Pending {
    std::vector<AnyDirective> directives;
    /// With `merged_`, one for each directive.
    std::vector<std::string> keys;
    std::vector<const Misuse*> misuses;
    std::uint8_t unknown = 0;
  };

  python::Value import_from_repository(python::Interpreter& interpreter, std::string_view name,
                                       const SourceFile& importer) override;
  EvaluatedClass& record_of(python::Class& cls);
  bool is_built_in() const { return is_built_in_file(module_.file()); }

  Module& module_;
  ModuleFinder& finder_;
  Merged* merged_;
  python::Scope* globals_ = nullptr;
  std::vector<Context> contexts_;
  Pending pending_;
  bool heeds_machine_ = false;
};

}  // namespace spacklint
