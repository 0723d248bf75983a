#include <fmt/format.h>

#include "lint/base/strings.h"
#include "upstream/cmake/runner.h"
#include "upstream/cmake/standard.h"

namespace spacklint::upstream::cmake {
namespace {

/// A loop with more iterations than this is treated as having an unknown number of them.
constexpr std::size_t kMostRounds = 1000;
/// In the layer `Variables::kCommands`, this value stands for CMake's built-in command.
constexpr std::string_view kBuiltIn = "-";

Flow goes_on() { return kGoesOn; }

/// The ways in which a loop may end, given all the ways in which its iterations ended.
Flow after_loop(Flow rounds) {
  return (rounds & kReturns) | ((rounds & ~kReturns) != 0 ? kGoesOn : 0);
}

bool has_next_round(Flow round) { return (round & (kGoesOn | kContinues)) != 0; }

/// The values of a `foreach`, from the words after its variable.
std::vector<std::string> loop_values(const Variables& variables, Words words) {
  std::vector<std::string> values;
  if (word_at(words, 0) == "RANGE") {
    const auto first = words.size() > 2 ? integer_in(words[1].text) : 0;
    const auto last = integer_in(word_at(words, words.size() > 2 ? 2 : 1));
    const auto step = words.size() > 3 ? integer_in(words[3].text) : last < first ? -1 : 1;
    if (!first || !last || !step || step == 0 || (*last - *first) / *step >= long{kMostRounds})
      return {kUnknown};
    for (long i = *first; *step > 0 ? i <= *last : i >= *last; i += *step)
      values.push_back(std::to_string(i));
    return values;
  }
  const bool has_keywords = word_at(words, 0) == "IN";
  bool names_lists = false;
  for (const Word& word : words.subspan(has_keywords ? 1 : 0)) {
    if (has_keywords && (word.text == "LISTS" || word.text == "ITEMS")) {
      names_lists = word.text == "LISTS";
    } else if (!names_lists) {
      values.push_back(word.text);
    } else if (values.size() <= kMostRounds) {
      std::ranges::move(items_of(variables.get(word.text).value()), std::back_inserter(values));
    }
  }
  if (values.size() > kMostRounds) values[kMostRounds] = kUnknown;
  values.resize(std::min(values.size(), kMostRounds + 1));
  return values;
}

}  // namespace

Flow Runner::run_block(const Block& block) {
  Flow flow = kGoesOn;
  budget_.require(++shared_.depth <= limits::kCMakeDepth);
  for (std::size_t i = block.begin; i < block.end && flow == kGoesOn; ++i) {
    if (!budget_.spend_on_command()) break;
    flow = run_command(block, i);
    if (flow == kStops && variables_.open_arms() == 0) {
      // The commands after a certain error are still read, since the error may come from a wrong
      // assumption about the machine.
      if (!needs_at_stop_ && !budget_.ran_out()) {
        needs_at_stop_ = needs_.size();
        pass_over("it comes after an error that stops CMake in some configuration", *path_);
      }
      flow = kGoesOn;
    } else if ((flow & kGoesOn) != 0 && flow != kGoesOn) {
      const Flow leaving = flow & ~kGoesOn;
      flow = run_if(
          Truth::Maybe, [&] { return run_block(block.part(i + 1, block.end)); },
          [&] { return leaving; });
      break;
    }
  }
  --shared_.depth;
  return flow;
}

Flow Runner::run_command(const Block& block, std::size_t& number) {
  const Command& command = (*block.script)[number];
  const std::string& name = command.name;
  path_ = block.path;
  offset_ = command.offset;
  const auto words = [&] { return expand(variables_, command.arguments, block.macro.get()); };
  if (command.is_idle && !has_own_idle_command_) {
    while (number < block.end &&
           is_one_of((*block.script)[number].name, {"if", "elseif", "else"}) &&
           budget_.spend_on_word(0))
      number = (*block.script)[number].end;
    return kGoesOn;
  }
  if (name == "if") return run_branches(block, number);
  if (!is_one_of(name, {"foreach", "while", "function", "macro", "block"})) {
    // A recipe may edit the arguments of `cmake_minimum_required` and `project`, but is assumed
    // never to remove those commands.
    if (is_one_of(name, {"cmake_minimum_required", "project"}) ||
        !project_.is_in_doubt(*block.path, command))
      return run_named(name, words);
    pass_over("the recipe may change it in a way that is not followed", *path_);
    return run_if(
        Truth::Maybe, [&] { return run_named(name, words); },
        [&] {
          if (const std::vector<Word> given = words(); name == "option" || name == "set")
            variables_.set(word_at(given, 0), Variable::unknown());
          return kGoesOn;
        });
  }
  const Block body = block.part(number + 1, std::min(command.end, block.end));
  number = command.end;
  if (name == "foreach") return run_foreach(body, words());
  if (name == "while") return run_while(body, command);
  if (name == "block") return run_scope(body, words());
  define(body, words(), name == "macro");
  return kGoesOn;
}

Flow Runner::run_named(const std::string& name, const std::function<std::vector<Word>()>& words) {
  if (!budget_.spend_on_word(name.size())) return kGoesOn;
  const Variable own = variables_.in(Variables::kCommands, name);
  const auto run_built_in = [&] {
    const std::string plain = name.substr(own.text == kBuiltIn ? name.find_first_not_of('_') : 0);
    if (const auto* outputs = outputs_of(plain); outputs != nullptr && outputs->empty())
      return kGoesOn;
    const Handler handler = handler_for(plain);
    const std::vector<Word> given = words();
    if (budget_.ran_out()) return kGoesOn;
    return handler != nullptr ? (this->*handler)(given) : run_other(plain, given);
  };
  if (own.is_set == Truth::No || own.text == kBuiltIn) return run_built_in();
  const std::vector<Word> given = words();
  const auto run_own = [&] {
    if (const auto number = integer_in(own.text)) return call(definitions_[*number], given);
    std::vector<Arm> arms;
    // The list is copied, because a function's body may redefine the function while it runs.
    for (const std::size_t number : std::vector(defined_as_[name]))
      arms.push_back(try_arm([&] { return call(definitions_[number], given); }));
    return arms.empty() ? run_unread(given) : join(arms);
  };
  // Calling an undefined command is an error. So a command that the project may have defined is
  // taken as defined, unless CMake has a built-in of that name.
  return run_if(own.is_set == Truth::Maybe && is_built_in(name) ? own.is_set : Truth::Yes, run_own,
                run_built_in);
}

Runner::Arm Runner::try_arm(const Body& body) {
  const Policies before = policies_;
  const std::size_t first_need = needs_.size();
  variables_.begin_arm();
  const Flow flow = body();
  if (flow == kStops) ++demands_;
  return {flow, variables_.undo_arm(), std::exchange(policies_, before), first_need, needs_.size()};
}

Flow Runner::join(std::span<const Arm> arms, bool* has_changed) {
  Flow flow = kStops;
  std::vector<const Variables::Changes*> changes;
  for (const Arm& arm : arms) {
    if (arm.flow == kStops) continue;
    for (std::size_t i = 0; i < kPolicyCount; ++i)
      policies_[i] =
          flow == kStops || policies_[i] == arm.policies[i] ? arm.policies[i] : Truth::Maybe;
    flow |= arm.flow;
    changes.push_back(&arm.changes);
  }
  const bool is_changed = variables_.join(changes);
  if (has_changed != nullptr) *has_changed = is_changed;

  // A need stays certain only if every branch that succeeds has it. It keeps its version bounds
  // only if they are the same in all those branches.
  struct Common {
    std::size_t first;
    std::size_t arms = 0;
    const Arm* last = nullptr;
    bool has_one_bound = true;
  };
  std::map<std::pair<Need::Kind, std::string>, Common> common;
  for (const Arm& arm : arms) {
    if (arm.flow != kStops && changes.size() == 1) continue;
    budget_.spend_on_word(arm.end_need - arm.first_need);
    for (std::size_t i = arm.first_need; i < arm.end_need; ++i) {
      Need& need = needs_[i].need;
      if (!std::exchange(need.is_certain, false) || arm.flow == kStops ||
          !needs_[i].fallback_of.empty() || !need.marker.empty())
        continue;
      Common& same = common.try_emplace({need.kind, need.name}, Common{i}).first->second;
      same.arms += std::exchange(same.last, &arm) != &arm ? 1 : 0;
      same.has_one_bound =
          same.has_one_bound && need.bounds.text == needs_[same.first].need.bounds.text;
    }
  }
  for (const auto& [key, same] : common) {
    if (same.arms < changes.size()) continue;
    Need& need = needs_[same.first].need;
    need.is_certain = true;
    if (!same.has_one_bound) need.bounds = {};
  }
  return flow;
}

Flow Runner::run_if(Truth holds, const Body& body, const Body& otherwise) {
  if (holds != Truth::Maybe) return holds == Truth::Yes ? body() : otherwise();
  const std::array arms = {try_arm(body), try_arm(otherwise)};
  return join(arms);
}

Flow Runner::run_branches(const Block& block, std::size_t& number) {
  std::vector<Arm> arms;
  std::vector<Branch> branches;
  std::set<int> searches;
  Flow flow = kGoesOn;
  bool is_decided = false;
  while (number < block.end && (*block.script)[number].name != "endif") {
    const Command& branch = (*block.script)[number];
    const Block body = block.part(number + 1, std::min(branch.end, block.end));
    number = branch.end;
    if ((branch.name != "if" && !budget_.spend_on_command()) || is_decided) continue;
    std::optional<std::vector<Word>> words;
    if (branch.name != "else") words = expand(variables_, branch.arguments, block.macro.get());
    if (words && project_.is_in_doubt(*block.path, branch)) words = {Word{kUnknown}};
    const Truth holds = words ? test(*words, &searches) : Truth::Yes;
    if (holds == Truth::No) continue;
    is_decided = holds == Truth::Yes;
    if (is_decided && arms.empty()) {
      flow = run_block(body);
      continue;
    }
    branches.push_back({std::move(words), arms.size()});
    arms.push_back(try_arm([&] { return run_block(body); }));
  }
  if (arms.empty()) return flow;
  if (!is_decided) arms.push_back(try_arm(goes_on));
  std::vector<int> found;
  std::vector<Asked> behind = needs_behind(branches, arms, searches, found);
  flow = join(arms);
  if (flow == kStops) return flow;
  std::ranges::move(behind, std::back_inserter(needs_));
  for (const int search : found) require(search);
  return flow;
}

/// Runs a loop body that may repeat any number of times, until the variables reach a fixed point.
Flow Runner::run_some_rounds(const Body& round) {
  constexpr int kMostPasses = 6;
  Flow flow = kStops;
  bool has_changed = true;
  for (int pass = 0; has_changed && !budget_.ran_out(); ++pass) {
    if (pass == kMostPasses) {
      variables_.forget(kUnknown);
      break;
    }
    const std::array arms = {try_arm(round), try_arm(goes_on)};
    flow |= join(arms, &has_changed);
  }
  return flow;
}

Flow Runner::run_foreach(const Block& body, Words words) {
  if (words.empty()) return kGoesOn;
  const std::string& name = words[0].text;
  if (const std::size_t in = place_of(words, "IN"); word_at(words, in + 1) == "ZIP_LISTS") {
    for (const Word& each : words.first(in))
      variables_.set(in == 1 ? each.text + "_" + kHole : each.text, Variable::unknown());
    return after_loop(run_some_rounds([&] { return run_block(body); }));
  }
  const Variable own = variables_.plain(name);
  const Variable seen = variables_.get(name);
  // The `break` and `return` exits that an earlier iteration may have taken.
  Flow left = kStops;
  Flow last = kGoesOn;
  for (const std::string& value : loop_values(variables_, words.subspan(1))) {
    if (!has_next_round(last) || !budget_.spend_on_command()) break;
    const auto round = [&] {
      variables_.set(name, value);
      return run_block(body);
    };
    // The loop variable is set in advance, since otherwise its change alone would cause a second
    // pass.
    if (!is_known(value)) variables_.set(name, value);
    last = !is_known(value)
               ? run_some_rounds(round)
               : run_if(left == kStops ? Truth::Yes : Truth::Maybe, round, [&] { return left; });
    left |= last & (kBreaks | kReturns);
  }
  const Truth is_local = policies_[kLoopVariableIsLocal];
  const Variable old = Variable::of(seen.value());
  variables_.set(name, is_local == Truth::Yes  ? own
                       : is_local == Truth::No ? old
                                               : either_variable(own, old));
  return after_loop(left | last);
}

Flow Runner::run_while(const Block& body, const Command& command) {
  Flow last = kGoesOn;
  const auto holds = [&] { return test(expand(variables_, command.arguments, body.macro.get())); };
  for (std::size_t round = 0; has_next_round(last) && budget_.spend_on_command(); ++round) {
    const Truth goes_round = holds();
    if (goes_round == Truth::No) break;
    if (goes_round == Truth::Maybe || (last & (kBreaks | kReturns)) != 0 || round == kMostRounds)
      return after_loop(last | run_some_rounds([&] { return run_block(body); }));
    last = run_block(body);
  }
  return after_loop(last);
}

Flow Runner::run_scope(const Block& body, Words words) {
  const std::size_t propagate = place_of(words, "PROPAGATE");
  const auto is_for = [&](std::string_view kind) {
    return !has_word(words, "SCOPE_FOR") || has_word(words.first(propagate), kind);
  };
  const Policies before = policies_;
  if (is_for("VARIABLES")) variables_.push_scope();
  const Flow flow = run_block(body);
  if (is_for("VARIABLES")) {
    for (const Word& name : words.subspan(std::min(propagate + 1, words.size())))
      variables_.set_around(variables_.scope(), name.text, variables_.plain(name.text));
    variables_.pop_scope();
  }
  if (is_for("POLICIES")) policies_ = before;
  return flow;
}

void Runner::define(const Block& body, Words words, bool is_macro) {
  if (words.empty() || !is_known(words[0].text)) return;
  const std::string name = to_lower(words[0].text);
  std::vector<std::size_t>& numbers = defined_as_[name];
  // A file that is included twice defines nothing new.
  const auto is_same = [&](std::size_t number) {
    const Definition& other = definitions_[number];
    return other.body.script == body.script && other.body.begin == body.begin &&
           other.body.macro == body.macro && other.policies == policies_;
  };
  if (!budget_.spend_on_word(numbers.size() * 8 + 256)) return;
  const auto same = std::ranges::find_if(numbers, is_same);
  const std::size_t number =
      same != numbers.end() ? *same : numbers.emplace_back(definitions_.size());
  if (number == definitions_.size()) {
    Definition& made = definitions_.emplace_back(Definition{body, {}, is_macro, policies_});
    for (const Word& word : words.subspan(1)) made.parameters.push_back(word.text);
  }
  has_own_idle_command_ = has_own_idle_command_ || name == "message" ||
                          (outputs_of(name) != nullptr && outputs_of(name)->empty());
  // When a command is redefined, CMake keeps the old one under its name with a leading underscore.
  Variable before = variables_.in(Variables::kCommands, name);
  if (before.is_set == Truth::No && is_built_in(name)) before = Variable::of(std::string(kBuiltIn));
  if (before.is_set != Truth::No) variables_.put(Variables::kCommands, "_" + name, before);
  variables_.put(Variables::kCommands, name, Variable::of(std::to_string(number)));
}

Flow Runner::enter(const Block& block) {
  if (block.begin >= block.end) return kGoesOn;
  const std::pair entry(&(*block.script)[block.begin], variables_.open_arms());
  const auto is_outer_call = [&](const auto& each) {
    return each.first == entry.first && each.second < entry.second;
  };
  // This block is already running twice under undecided conditions, and further recursion would
  // never end.
  if (std::ranges::count_if(entered_, is_outer_call) > 1) return kGoesOn;
  const std::pair place(path_, offset_);
  entered_.push_back(entry);
  const Flow flow = run_block(block);
  entered_.pop_back();
  if (flow != kStops && !budget_.ran_out()) std::tie(path_, offset_) = place;
  return flow;
}

Flow Runner::call(const Definition& definition, Words words) {
  const auto placed =
      static_cast<std::size_t>(std::ranges::find_if(words, &Word::is_spread) - words.begin());
  const bool is_open = placed < words.size();
  const std::size_t named = definition.parameters.size();
  auto macro = definition.is_macro
                   ? std::make_shared<MacroCall>(MacroCall{{}, is_open, definition.body.macro})
                   : nullptr;
  const auto bind = [&](const std::string& name, Variable value) {
    if (macro == nullptr) return variables_.set(name, std::move(value));
    if (budget_.spend_on_word(name.size() + value.text.size()))
      macro->values[name] = std::move(value.text);
  };
  // An unknown word may expand to any number of arguments. It is taken as exactly one if the call
  // has as many words as the definition has parameters.
  const bool is_placed = placed >= named || words.size() == named;
  const auto argument = [&](std::size_t i) {
    return i < placed || (i < named && words.size() == named)
               ? Variable{Truth::Yes, words[i].text, words[i].search}
               : Variable::unknown();
  };
  if (macro == nullptr) variables_.push_scope();
  for (std::size_t i = 0; i < placed; ++i) bind(fmt::format("ARGV{}", i), argument(i));
  for (std::size_t i = placed; is_open && macro == nullptr && i < words.size() + 4; ++i)
    bind(fmt::format("ARGV{}", i), argument(i));
  for (std::size_t i = 0; i < named; ++i) bind(definition.parameters[i], argument(i));
  bind("ARGC", Variable::of(is_open ? kUnknown : std::to_string(words.size())));
  bind("ARGV", Variable::of(joined(words)));
  bind("ARGN",
       Variable::of(is_placed ? joined(words.subspan(std::min(named, words.size()))) : kUnknown));

  Block body = definition.body;
  if (macro != nullptr) body.macro = macro;
  const Policies outer = std::exchange(policies_, definition.policies);
  const std::size_t outer_frame =
      std::exchange(frame_, macro != nullptr ? frame_ : variables_.scope());
  const Flow flow = enter(body);
  frame_ = outer_frame;
  // A policy that the body sets holds for its caller too.
  for (std::size_t i = 0; i < kPolicyCount; ++i) {
    if (policies_[i] == definition.policies[i]) policies_[i] = outer[i];
  }
  if (macro != nullptr) return flow;
  variables_.pop_scope();
  return flow == kStops ? flow : kGoesOn;
}

Flow Runner::run_return(Words words) {
  for (const Word& name : word_at(words, 0) == "PROPAGATE" ? words.subspan(1) : Words())
    variables_.set_around(frame_, name.text, variables_.plain(name.text));
  return kReturns;
}

Flow Runner::run_language(Words words) {
  const std::string& action = word_at(words, 0);
  if (action == "DEFER" || action == "SET_DEPENDENCY_PROVIDER") return kGoesOn;
  if (action == "GET_MESSAGE_LOG_LEVEL") {
    variables_.set(word_at(words, 1), kUnknown);
    return kGoesOn;
  }
  const Words rest = words.subspan(std::min<std::size_t>(words.size(), 2));
  if (action == "CALL" && is_known(word_at(words, 1))) {
    Flow flow = kGoesOn;
    if (budget_.require(++shared_.depth <= limits::kCMakeDepth)) {
      flow = run_named(to_lower(word_at(words, 1)),
                       [&] { return std::vector(rest.begin(), rest.end()); });
    }
    --shared_.depth;
    return flow;
  }
  return run_code(action == "EVAL" ? joined(rest, " ") : kUnknown);
}

Flow Runner::run_code(std::string code) {
  auto& [text, script] = evaluated_.emplace_back(std::move(code), std::vector<Command>());
  // The budget is charged for the worst case, in which each byte of the code becomes an argument.
  if (!budget_.spend_on_word(text.size() * 64)) return kGoesOn;
  std::size_t room = limits::kCMakeWords;
  script = parse_script(text, room);
  // An unknown part inside a command's arguments is assumed to be only arguments. An unknown part
  // elsewhere may be any code, so the text is then not run.
  auto holes = std::ranges::count(text, kHole);
  for (Command& command : script) {
    command.offset = offset_;
    command.is_in_doubt = false;
    for (const Argument& argument : command.arguments)
      holes -= std::ranges::count(argument.text, kHole);
  }
  if (holes == 0 && (text.size() < kLongestValue || is_known(text)))
    return run_block({&script, path_, 0, script.size()});
  pass_over("it runs code that it computes", *path_);
  variables_.set(kUnknown, Variable::unknown());
  return kGoesOn;
}

}  // namespace spacklint::upstream::cmake
