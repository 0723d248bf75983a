#include "lint/recipe/load/declarer.h"

#include <fmt/format.h>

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
    import_implicitly(interpreter);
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

void Declarer::import_implicitly(python::Interpreter& interpreter) {
  if (!is_built_in() && !module_.has_implicit_import() && module_.dialect() == Dialect::Current)
    return;
  // Spack 1.x defines the directives only if the recipe imports them. They are defined here anyway,
  // so that one missing import does not hide the recipe's other faults.
  globals_->star_imports.push_back(spack_api());
  if (is_built_in() || module_.dialect() != Dialect::Current) return;
  constexpr std::string_view kBaseClasses = "spack_repo.builtin.build_systems._package_api_v1";
  if (auto* real = import_from_repository(interpreter, kBaseClasses, module_.file())
                       .as<python::ModuleObject>())
    implicit_classes_ = &real->scope;
}

void Declarer::doubt(std::uint8_t facts, Place place, std::string reason) {
  constexpr std::size_t kMostDoubts = 100;
  pending_.unknown |= facts;
  if (facts != 0 && pending_.doubts.size() < kMostDoubts)
    pending_.doubts.push_back(module_.heap_->make<Doubt>(place, std::move(reason)));
}

void Declarer::lost_track(Place place) {
  has_lost_track_ = true;
  doubt(kEveryFact, place, "this code cannot be followed, and may declare anything");
}

void Declarer::note_fault(python::Interpreter& interpreter, LoadFault&& fault) {
  if (fault.place.file != &module_.file()) {
    fault.related = std::exchange(
        fault.place, interpreter.site() ? interpreter.site() : interpreter.current_place());
    fault.relation = "it fails here";
  }
  // Skip a fault that a `try` catches, or whose undecided branch may be meant for other releases.
  if (interpreter.is_catching() || (interpreter.guard() != nullptr && fault.working != 0)) return;
  if (interpreter.guard() != nullptr || host() != 0) fault.effect = LoadFault::Effect::Other;
  // Record each fault once, although a loop or another host's evaluation may repeat it.
  if (std::ranges::none_of(module_.faults_, [&](const LoadFault& earlier) {
        return earlier.place == fault.place && earlier.kind == fault.kind;
      })) {
    module_.faults_.push_back(std::move(fault));
  }
}

void Declarer::raised(python::Interpreter& interpreter, const python::Raise& raise) {
  using Cause = python::Raise::Cause;
  has_recursed_ = has_recursed_ || raise.cause == Cause::Recursion;
  // Only exceptions on the default host count, because many recipes refuse to load on a system that
  // they do not support. Undefined names are checked elsewhere.
  if (host() != 0 || raise.cause == Cause::Name) return;
  LoadFault fault{.place = raise.place,
                  .message = raise.type.empty() ? raise.message
                                                : fmt::format("{}: {}", raise.type, raise.message),
                  .help = raise.help,
                  .working = raise.releases != 0
                                 ? api::kEveryRelease & ~(raise.releases | target().tolerated)
                                 : 0};
  if (raise.cause == Cause::Bases) {
    fault.kind = LoadFault::Kind::Class;
    fault.message = raise.message;
    // The built-in table has the hierarchy of base classes since Spack 0.19, so these bases may be
    // valid in older releases.
    const auto& order = raise.subject.as<python::Class>()->order;
    if (std::ranges::any_of(order, [](const python::Class* cls) {
          return is_built_in_file(cls->scope.tree->file());
        }))
      fault.working =
          target().is_stated || module_.dialect() == Dialect::Early ? api::before("0.19") : 0;
  }
  note_fault(interpreter, std::move(fault));
}

std::optional<Value> Declarer::global(python::Interpreter& interpreter, std::string_view,
                                      Place place) {
  if (host() == 0 && place.file == &module_.file() && !has_lost_track_ &&
      interpreter.guard() == nullptr && !interpreter.is_catching() &&
      !contains(module_.unset_reads_, place)) {
    module_.unset_reads_.push_back(place);
  }
  return std::nullopt;
}

template <typename SeenOn>
void Declarer::depend_on(SeenOn seen_on) {
  for (std::size_t other = 0; other < kHosts.size(); ++other) {
    if (seen_on(other) != seen_on(host())) alike_ &= ~(1U << other);
  }
}

HostSet Declarer::extend_among(HostSet hosts) {
  hosts &= alike_;
  for (std::size_t other = 0; other < kHosts.size(); ++other) {
    if ((hosts >> other & 1U) == 0) continue;
    module_.globals_[other] = globals_;
    for (EvaluatedClass* record : module_.classes_)
      record->on_host[other] = record->on_host[host()];
  }
  for (const auto& [key, directive] : *merged_) {
    if ((directive->hosts >> host() & 1U) != 0) directive->hosts |= hosts;
  }
  return hosts;
}

std::optional<std::string_view> Declarer::host_fact(const python::HostQuestion& question) {
  if (merged_ == nullptr) throw HostMatters();
  const auto answer_on = [&](std::size_t each) { return kHosts[each].fact(question.fact); };
  if (question.compared_with) {
    depend_on([&](std::size_t each) { return answer_on(each) == question.compared_with; });
  } else {
    depend_on(answer_on);
  }
  return SpackWorld::host_fact(question);
}

std::optional<Value> Declarer::class_attribute(python::Interpreter& interpreter, python::Class& cls,
                                               std::string_view name) {
  // A class's `versions` include those of its bases. A base may differ by host and come from a
  // module that is not imported here, so that dependence is recorded now.
  if (const EvaluatedClass* package = EvaluatedClass::of(cls);
      package != nullptr && name == "versions") {
    for (const EvaluatedClass* part : package->lineage()) {
      if (part->module != &module_)
        depend_on([&](std::size_t each) { return part->on_host[each]; });
    }
  }
  return SpackWorld::class_attribute(interpreter, cls, name);
}

const python::Binding* Declarer::find_base_class(std::string_view name) const {
  if (is_built_in()) return nullptr;
  const python::Binding* real =
      implicit_classes_ != nullptr ? implicit_classes_->find(name) : nullptr;
  return real != nullptr ? real : SpackWorld::find_base_class(name);
}

Value Declarer::import_from_repository(python::Interpreter& interpreter, std::string_view name,
                                       const SourceFile& importer) {
  const ModuleFinder::Result result = finder_.find_module(name, importer);
  if (&importer == &module_.file() && module_.result_of_import(name) == nullptr)
    module_.import_results_.emplace_back(name, result);
  const Module* found = result.module;
  if (found != nullptr && found->globals() != nullptr) {
    depend_on([&](std::size_t each) { return found->globals(each); });
    if (!contains(module_.imports_, found)) module_.imports_.push_back(found);
    return interpreter.heap().make<python::ModuleObject>(*found->globals(host()));
  }
  if (found == nullptr && name.starts_with("spack_repo.builtin.build_systems.")) return spack_api();
  const auto& missing = module_.missing_imports_;
  const bool is_member = contains(missing, name.substr(0, name.rfind('.')));
  if (result.outcome == ModuleFinder::Outcome::NoRepository && !is_member &&
      !name.starts_with("spack_repo.builtin.build_systems")) {
    module_.missing_imports_.emplace_back(name);
  }
  return python::missing_object();
}

void Declarer::enter_context(const python::Call& arguments, bool is_when) {
  contexts_.push_back({arguments, is_when});
}

Value Declarer::declare(python::Interpreter& interpreter, const Signature& directive,
                        const python::Call& call) {
  return DirectiveReader(*this, interpreter, directive, call).read();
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
  if (!may_be_package && std::ranges::none_of(cls.bases, is_package) &&
      cls.name() != (is_built_in() ? "PackageBase" : class_name_of(module_.package())))
    return;

  EvaluatedClass& record = record_of(cls);
  cls.facts = &record;
  if (merged_ == nullptr) record.on_host.fill(&cls);
  record.on_host[host()] = &cls;
  for (const python::Node& base : cls.node.children().subspan(1, cls.node.size() - 2)) {
    const Place place = cls.scope.tree->place(base);
    const std::string_view name = place.text().substr(place.text().rfind('.') + 1);
    if (cls.has_unknown_base && cls.bases.size() + 2 < cls.node.size() && name != "object" &&
        std::ranges::none_of(cls.bases,
                             [&](const python::Class* known) { return known->name() == name; })) {
      doubt(kEveryFact, place, fmt::format("the base class {} is not known", place.text()));
    }
  }
  Pending pending = std::exchange(pending_, {});
  // On another host where loading has raised, the package does not exist, so its unknown facts are
  // not recorded.
  if (host() == 0 || !interpreter.has_failed()) {
    record.unknown |= pending.unknown;
    record.doubts.insert(record.doubts.end(), pending.doubts.begin(), pending.doubts.end());
  }
  if (merged_ == nullptr) {
    record.directives = pending.directives;
    return;
  }
  for (std::size_t i = 0; i < pending.directives.size(); ++i) {
    Directive& directive = common_part(pending.directives[i]);
    const auto [entry, is_new] = merged_->try_emplace(
        std::move(pending.keys[i].append("\n").append(cls.name())), &directive);
    if (is_new) {
      directive.hosts = 0;
      record.directives.push_back(pending.directives[i]);
    }
    entry->second->hosts |= 1U << host();
    entry->second->certain = entry->second->certain && directive.certain;
  }
}

}  // namespace spacklint
