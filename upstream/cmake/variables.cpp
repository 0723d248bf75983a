#include "upstream/cmake/variables.h"

#include <utility>

#include "lint/base/invariant.h"
#include "lint/base/strings.h"
#include "upstream/cmake/standard.h"

namespace spacklint::upstream::cmake {
namespace {

/// Whether a write to the partly unknown name `outline` may hit the variable `name`. A name whose
/// start is unknown is assumed not to hit CMake's own variables, such as those for folders and the
/// platform.
bool may_name(std::string_view outline, std::string_view name) {
  if (!may_be(outline, name)) return false;
  return !outline.starts_with(kHole) ||
         !(name.starts_with("CMAKE_") || name.starts_with("PROJECT_") || name.starts_with("ARGV") ||
           is_one_of(name, {"ARGC", "ARGN", "UNIX", "WIN32", "APPLE", "MSVC", "MINGW", "CYGWIN"}));
}

}  // namespace

Variable either_variable(const Variable& one, const Variable& other) {
  if (one == other) return one;
  // The link to a search is dropped here: an unset variable is false, as after a failed search, but
  // does not show that the search failed.
  if (one.is_set == Truth::No) return {both(other.is_set, Truth::Maybe), other.text};
  if (other.is_set == Truth::No) return {Truth::Maybe, one.text};
  return {both(one.is_set, other.is_set), either_text(one.text, other.text), kNoSearch,
          one.is_given || other.is_given};
}

const Variable* Variables::find(std::size_t layer, const std::string& name) const {
  static const Variable kDoubted = Variable::unknown();
  if (!is_known(name)) return &kDoubted;
  for (;; --layer) {
    const auto& [bound, doubted] = layers_[layer];
    if (const auto found = bound.find(name); found != bound.end()) return &found->second;
    if (!doubted.empty() && budget.spend_on_word(doubted.size() * 4) &&
        std::ranges::any_of(doubted, [&](const auto& each) { return may_name(each, name); }))
      return &kDoubted;
    if (layer <= kTopScope) return nullptr;
  }
}

Variable Variables::in(std::size_t layer, const std::string& name) const {
  const Variable* found = find(layer, name);
  if (layer == kCache && name.starts_with("CMAKE_") && found != nullptr)
    standard_reads.insert(name);
  return found != nullptr && budget.spend_on_word(found->text.size()) ? *found : Variable();
}

bool Variables::is_bound(const std::string& name) const {
  return std::any_of(layers_.begin() + kCache, layers_.end(),
                     [&](const Layer& layer) { return layer.bound.contains(name); });
}

bool Variables::may_be_set_by_others(const std::string& name) const {
  if (may_be_set_by_cmake(name)) return true;
  if (name.starts_with("CMAKE_") || name.starts_with("ARGV") ||
      std::ranges::none_of(name, is_upper) ||
      is_one_of(name, {"WIN32", "APPLE", "MSVC", "MINGW", "MSYS", "CYGWIN", "ANDROID", "IOS",
                       "EMSCRIPTEN", "XCODE", "BORLAND", "WATCOM", "WINCE", "MSVC_IDE"}))
    return false;
  if (has_unread_code) return true;
  const std::size_t last = name.rfind('_');
  if (!has_packages || last == std::string::npos) return false;
  // A package's config file may also set result variables, such as `X_FOUND`, for the packages that
  // it looks for itself.
  return is_one_of(std::string_view(name).substr(last + 1),
                   {"FOUND", "LIBRARY", "LIBRARIES", "DIR", "DIRS", "VERSION", "EXECUTABLE"}) ||
         !project.sets(name);
}

Variable Variables::look_up(const std::string& name, bool heeds_others) const {
  const Variable* own = find(scope(), name);
  if (own != nullptr && own->is_set == Truth::Yes)
    return budget.spend_on_word(own->text.size()) ? *own : Variable();
  // A variable that the project has unset is assumed to stay unset, even if the command line has
  // unknown options that might name it.
  const bool is_unset = own != nullptr && own->is_set == Truth::No;
  if (is_unset && !layers_[kCache].bound.contains(name)) return {};
  Variable cached = in(kCache, name);
  if (cached.is_set != Truth::Yes && !is_unset && heeds_others && may_be_set_by_others(name))
    return Variable::unknown();
  if (own == nullptr || is_unset) return cached;
  return either_variable(Variable::of(own->text), cached);
}

Variable Variables::get(const std::string& name) const { return look_up(name, true); }

Variable Variables::get_own(const std::string& name) const { return look_up(name, false); }

void Variables::put(std::size_t layer, const std::string& name, Variable variable) {
  if (!budget.spend_on_word(name.size() + variable.text.size())) return;
  if (!is_known(name)) return doubt(layer, name);
  if (variable.text.size() > kLongestValue)
    variable.text.replace(kLongestValue, std::string::npos, kUnknown);
  const auto [entry, is_new] = layers_[layer].bound.try_emplace(name);
  if (!arms_.empty() && layer < arms_.back().layers)
    journal_.push_back(
        {layer, name, is_new ? std::nullopt : std::optional(std::move(entry->second))});
  entry->second = std::move(variable);
}

void Variables::doubt(std::size_t layer, const std::string& outline) {
  // Adjacent unknown parts are merged and long names are cut, since otherwise each iteration of a
  // loop would make a new pattern.
  constexpr std::size_t kLongestName = 100;
  std::string plain_outline;
  std::ranges::unique_copy(
      outline.size() > kLongestName ? outline.substr(0, kLongestName) + kHole : outline,
      std::back_inserter(plain_outline),
      [](char one, char other) { return one == kHole && other == kHole; });
  budget.spend_on_word(layers_[layer].bound.size() * 4);
  for (const auto& [name, variable] : layers_[layer].bound) {
    if (may_name(plain_outline, name) && variable != Variable::unknown())
      put(layer, name, Variable::unknown());
  }
  layers_[layer].doubted.insert(std::move(plain_outline));
}

void Variables::set_around(std::size_t layer, const std::string& name, Variable variable) {
  if (layer <= kTopScope) return;
  if (is_known(name)) put(layer, name, in(layer, name));
  put(layer - 1, name, std::move(variable));
}

void Variables::forget(const std::string& name) {
  put(kCache, name, Variable::unknown());
  if (find(scope(), name) != nullptr) set(name, Variable::unknown());
}

Variables::Changes Variables::undo_arm() {
  SPACKLINT_ASSERT(!arms_.empty() && arms_.back().layers == layers_.size());
  Changes changes;
  for (; journal_.size() > arms_.back().first_undo; journal_.pop_back()) {
    auto& [layer, name, before] = journal_.back();
    auto& bound = layers_[layer].bound;
    const auto entry = bound.find(name);
    changes.try_emplace({layer, name}, std::move(entry->second));
    if (before) entry->second = std::move(*before);
    if (!before) bound.erase(entry);
  }
  arms_.pop_back();
  return changes;
}

bool Variables::join(std::span<const Changes* const> arms) {
  // For each variable, the merged value from the branches that wrote it, and the number of those
  // branches.
  std::map<std::pair<std::size_t, std::string_view>, std::pair<Variable, std::size_t>> written;
  for (const Changes* arm : arms) {
    for (const auto& [key, variable] : *arm) {
      auto& [joined, count] = written[{key.first, key.second}];
      joined = count++ == 0 ? variable : either_variable(joined, variable);
    }
  }
  bool has_changed = false;
  for (auto& [key, outcome] : written) {
    auto& [joined, count] = outcome;
    const std::string name(key.second);
    const Variable before = in(key.first, name);
    if (count < arms.size()) joined = either_variable(before, joined);
    // Changes in `kFound` do not count, since each iteration of a loop starts new searches, and no
    // fixed point would be reached.
    has_changed = has_changed || (joined != before && key.first != kFound);
    put(key.first, name, std::move(joined));
  }
  return has_changed;
}

}  // namespace spacklint::upstream::cmake
