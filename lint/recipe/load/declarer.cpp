#include "lint/recipe/load/declarer.h"

#include "lint/base/strings.h"
#include "lint/recipe/load/directive_reader.h"

namespace spacklint {

using python::Value;

Declarer::Declarer(Module& module, ModuleFinder& finder, Merged* merged, std::size_t host)
    : SpackWorld(host), module_(module), finder_(finder), merged_(merged) {}

bool Declarer::run() {
  python::Interpreter interpreter(*module_.heap_, *this);
  try {
    globals_ = interpreter.heap().make<python::Scope>(nullptr, module_.syntax());
    // Before 1.0, Spack put this import at the top of every recipe.
    if (is_built_in() || module_.has_implicit_import() || module_.dialect() != Dialect::Current)
      globals_->star_imports.push_back(spack_api());
    interpreter.run_module(*globals_);
  } catch (const python::LimitReached& limit) {
    module_.problem_ = limit_problem(module_.file(), interpreter.current_place(), limit);
    return false;
  } catch (const HostMatters&) {
    return true;
  }
  if (merged_ == nullptr) module_.globals_.fill(globals_);
  module_.globals_[host()] = globals_;
  return interpreter.is_host_dependent();
}

void Declarer::extend_to(std::size_t other) {
  module_.globals_[other] = globals_;
  for (EvaluatedClass* record : module_.classes_) record->on_host[other] = record->on_host[host()];
  for (const auto& [key, directive] : *merged_) {
    if ((directive->hosts >> host() & 1U) != 0) directive->hosts |= 1U << other;
  }
}

std::optional<std::string_view> Declarer::host_fact(std::string_view name) {
  if (merged_ == nullptr) throw HostMatters();
  heeds_machine_ = heeds_machine_ || name == "machine";
  return SpackWorld::host_fact(name);
}

const python::Scope* Declarer::base_classes() const {
  return is_built_in() ? nullptr : SpackWorld::base_classes();
}

Value Declarer::import_from_repository(python::Interpreter& interpreter, std::string_view name,
                                       const SourceFile& importer) {
  const auto [found, repository_missing] = finder_.find_module(name, importer);
  if (found != nullptr && found->globals() != nullptr) {
    heeds_machine_ = heeds_machine_ || found->heeds_machine_;
    if (!contains(module_.imports_, found)) module_.imports_.push_back(found);
    return interpreter.heap().make<python::ModuleObject>(*found->globals(host()));
  }
  if (found == nullptr && name.starts_with("spack_repo.builtin.build_systems.")) return spack_api();
  const auto& missing = module_.missing_imports_;
  const bool is_member = contains(missing, name.substr(0, name.rfind('.')));
  if (repository_missing && !is_member && !name.starts_with("spack_repo.builtin.build_systems")) {
    module_.missing_imports_.emplace_back(name);
  }
  return python::missing_object();
}

void Declarer::enter_context(const python::Call& arguments, bool is_when) {
  contexts_.push_back({arguments, is_when});
}

Value Declarer::declare(python::Interpreter& interpreter, std::string_view directive,
                        const python::Call& call) {
  return DirectiveReader(*this, interpreter, signature_of(directive), call).read();
}

EvaluatedClass& Declarer::record_of(python::Class& cls) {
  for (EvaluatedClass* known : module_.classes_) {
    if (&known->any().node == &cls.node && known->on_host[host()] == nullptr) return *known;
  }
  return *module_.classes_.emplace_back(module_.heap_->make<EvaluatedClass>(&module_));
}

void Declarer::class_defined(python::Interpreter& interpreter, python::Class& cls) {
  const auto is_package = [](const python::Class* base) { return base->facts != nullptr; };
  const bool may_be_package = cls.has_unknown_base && !pending_.directives.empty();
  const bool is_named_so =
      cls.name() == (is_built_in() ? "PackageBase" : class_name_of(module_.package()));
  if (!may_be_package && !is_named_so &&
      std::none_of(cls.bases.begin(), cls.bases.end(), is_package))
    return;

  EvaluatedClass& record = record_of(cls);
  cls.facts = &record;
  if (merged_ == nullptr) record.on_host.fill(&cls);
  record.on_host[host()] = &cls;
  const Pending pending = std::exchange(pending_, {});
  // Where Python would have raised there is no package, so nothing is missing from it.
  if (host() == 0 || !interpreter.has_failed()) record.unknown |= pending.unknown;
  record.misuses.insert(record.misuses.end(), pending.misuses.begin(), pending.misuses.end());
  if (merged_ == nullptr) {
    record.directives = pending.directives;
    return;
  }
  for (std::size_t i = 0; i < pending.directives.size(); ++i) {
    Directive& directive = common_part(pending.directives[i]);
    const auto [entry, is_new] =
        merged_->try_emplace(std::string(cls.name()) + pending.keys[i], &directive);
    if (is_new) {
      directive.hosts = 0;
      record.directives.push_back(pending.directives[i]);
    }
    entry->second->hosts |= 1U << host();
    entry->second->certain = entry->second->certain && directive.certain;
  }
}

}  // namespace spacklint
