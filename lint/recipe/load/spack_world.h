#pragma once

#include "lint/python/interpreter.h"
#include "lint/recipe/module.h"
#include "lint/recipe/signatures.h"

namespace spacklint {

/// Spack as a recipe's code sees it. What directives do is left to the subclasses.
class SpackWorld : public python::World {
 public:
  /// With no host, facts about the machine are unknown.
  explicit SpackWorld(std::optional<std::size_t> host) : host_(host) {}

  static SpackWorld& of(python::Interpreter& interpreter) {
    return static_cast<SpackWorld&>(interpreter.world());
  }

  /// A directive is called.
  virtual python::Value declare(python::Interpreter&, const Signature& /*directive*/,
                                const python::Call&) {
    return {};
  }
  /// Whether a file is being imported, as against one of its methods being called.
  virtual bool is_loading() const { return false; }
  /// While loading, Spack would refuse something.
  virtual void note_fault(python::Interpreter&, LoadFault&&) {}
  /// A `with when(...)` or a `with default_args(...)` begins, or the last one ends.
  virtual void enter_context(const python::Call& /*arguments*/, bool /*is_when*/) {}
  virtual void leave_context() {}

  /// Null if Spack has no base class of that name.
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

/// Every module of Spack's own, as one.
python::Object* spack_api();

}  // namespace spacklint
