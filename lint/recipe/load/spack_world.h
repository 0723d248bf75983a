#pragma once

#include "lint/python/interpreter.h"
#include "lint/recipe/module.h"
#include "lint/recipe/signatures.h"

namespace spacklint {

/// Spack as a recipe's code sees it. What directives do is left to the subclasses.
class SpackWorld : public python::World {
 public:
  /// `host` is an index in `kHosts`. Without one, facts about the machine are unknown.
  explicit SpackWorld(std::optional<std::size_t> host) : host_(host) {}

  static SpackWorld& of(python::Interpreter& interpreter) {
    return static_cast<SpackWorld&>(interpreter.world());
  }

  /// Handles a call of a directive, and returns the call's value.
  virtual python::Value declare(python::Interpreter&, const Signature& /*directive*/,
                                const python::Call&) {
    return {};
  }
  /// True while a file is being imported, and false while one of its methods is being called.
  virtual bool is_loading() const { return false; }
  /// Records something that Spack would refuse while it loads the file.
  virtual void note_fault(python::Interpreter&, LoadFault&&) {}
  /// Called when a `with when(...)` or `with default_args(...)` block begins.
  virtual void enter_context(const python::Call& /*arguments*/, bool /*is_when*/) {}
  /// Called when a `with when(...)` or `with default_args(...)` block ends.
  virtual void leave_context() {}

  /// Returns Spack's base class called `name`, or null if there is none.
  virtual const python::Binding* find_base_class(std::string_view name) const {
    return Module::built_in().globals()->find(name);
  }

  python::Value import(python::Interpreter& interpreter, std::string_view name,
                       const SourceFile& importer) override;
  std::optional<std::string_view> host_fact(const python::HostQuestion& question) override;
  std::optional<python::Value> class_attribute(python::Interpreter& interpreter, python::Class& cls,
                                               std::string_view name) override;

 protected:
  virtual python::Value import_from_repository(python::Interpreter&, std::string_view /*name*/,
                                               const SourceFile& /*importer*/) {
    return python::missing_object();
  }
  std::size_t host() const { return host_.value_or(0); }

 private:
  std::optional<std::size_t> host_;
};

/// The single object that stands for all of Spack's own modules.
python::Object* spack_api();

}  // namespace spacklint
