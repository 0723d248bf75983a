#include "lint/recipe/load/bound_call.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/base/suggest.h"
#include "lint/recipe/load/spack_world.h"

namespace spacklint {

using python::CallArgument;

BoundCall::BoundCall(python::Interpreter& interpreter, const Signature& signature,
                     const python::Call& call, std::span<const python::Call* const> defaults)
    : interpreter_(interpreter),
      signature_(signature),
      call_(call),
      is_incomplete_(call.incomplete) {
  const std::size_t positional = call.positional_count();
  for (std::size_t i = 0; i < std::min(positional, signature.positional); ++i)
    bound_.push_back(call.arguments[i]).name = signature.parameters[i];
  if (positional > signature.positional && !signature.is_variadic()) {
    reject(call.arguments[signature.positional].place, "it is given too many positional arguments",
           signature.variadic_in);
  }
  for (const python::Call* block : defaults) {
    is_incomplete_ = is_incomplete_ || block->incomplete;
    for (const CallArgument& argument :
         std::span(block->arguments).subspan(block->positional_count()))
      bind_keyword(argument, true);
  }
  for (const CallArgument& argument : std::span(call.arguments).subspan(positional))
    bind_keyword(argument, false);
  for (const std::string_view parameter : signature.required) {
    if (is_incomplete_ || has_unknown_keyword_ || given(parameter) != nullptr) continue;
    reject(call.place,
           parameter == signature.parameters[0] ? "its first argument is missing"
                                                : fmt::format("it needs '{}'", parameter),
           signature.variadic_in);
  }
}

void BoundCall::bind_keyword(const CallArgument& argument, bool is_default) {
  const auto is_meant = [&](std::string_view name) { return name == argument.name; };
  const auto at =
      std::ranges::find_if(signature_.parameters, is_meant) - signature_.parameters.begin();
  if (at == std::ssize(signature_.parameters)) {
    has_unknown_keyword_ = true;
    return refuse_keyword(argument, is_default, signature_.any_keyword_in);
  }
  const api::Releases refusing = signature_.releases & ~signature_.taken_in[at];
  if (refusing != 0 && (refusing & interpreter_.world().target().releases) != 0)
    refuse_keyword(argument, is_default, signature_.taken_in[at]);
  if (const CallArgument* earlier = given(argument.name)) {
    if (!earlier->keyword && !call_.incomplete) {
      reject(earlier->place, fmt::format("'{}' is given twice, by position and by {}",
                                         argument.name, is_default ? "default_args()" : "keyword"));
    }
    bound_.erase_if([&](const CallArgument& each) { return is_meant(each.name); });
  }
  bound_.push_back(argument);
}

void BoundCall::refuse_keyword(const CallArgument& argument, bool is_default,
                               api::Releases working) const {
  // A keyword that every release accepts is reported only in a directive that declares facts,
  // because only there is it known to have no effect.
  const bool is_ignored = working == signature_.releases;
  if (is_ignored && signature_.facts == 0) return;
  const bool is_known = contains(signature_.parameters, argument.name);
  LoadFault fault{
      .kind = LoadFault::Kind::Keyword,
      .place = argument.keyword ? argument.keyword : call_.place,
      .message = fmt::format("{}() takes no keyword '{}'", signature_.name, argument.name),
      .help = is_known ? "" : did_you_mean(suggest(argument.name, signature_.parameters)),
      .working = working};
  const api::Target target = interpreter_.world().target();
  if (!is_known && working != 0 && target.failing(working) == 0) {
    // Before Spack 1.0, recipes kept their own data in keywords that Spack ignored. Such a keyword
    // is reported only if it looks like a typo.
    const bool may_be_meant = target.is_newer || (target.releases & api::kBefore1) != 0;
    if (fault.help.empty() && may_be_meant) return;
    fault.working = 0;
    fault.effect = LoadFault::Effect::Other;
  }
  // If some directive takes this keyword of `default_args`, blame the call for being in the block.
  if (is_default && std::ranges::any_of(directive_signatures(), [&](const Signature& other) {
        return contains(other.parameters, argument.name);
      })) {
    fault.related = std::exchange(fault.place, call_.place);
    fault.relation = "the block gives it to every directive inside";
    fault.help = "move the call out of the block";
  }
  SpackWorld::of(interpreter_).note_fault(interpreter_, std::move(fault));
}

std::span<const CallArgument> BoundCall::rest() const {
  const auto positional = std::span(call_.arguments).first(call_.positional_count());
  return positional.subspan(std::min(signature_.positional, positional.size()));
}

void BoundCall::reject(Place place, std::string_view reason, api::Releases working,
                       std::string help) const {
  SpackWorld::of(interpreter_)
      .note_fault(interpreter_,
                  {.kind = LoadFault::Kind::Call,
                   .place = place ? place : call_.place,
                   .message = fmt::format("Spack rejects this {}(): {}", signature_.name, reason),
                   .help = std::move(help),
                   .working = working});
}

}  // namespace spacklint
