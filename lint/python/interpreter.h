#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "lint/api/table.h"
#include "lint/python/faults.h"
#include "lint/python/objects.h"

namespace spacklint::python {

class Dict;

/// What code wants to know about the machine.
struct HostQuestion {
  /// Such as `sys_platform`, `system` or `machine`.
  std::string_view fact;
  /// Set if the code only tests whether the answer is this one.
  std::optional<std::string_view> compared_with;
};

/// What the code being evaluated can see outside itself.
class World {
 public:
  virtual ~World() = default;

  /// The module `name`, which starts with dots if it is relative to the file `importer`.
  virtual Value import(Interpreter& interpreter, std::string_view name,
                       const SourceFile& importer) = 0;
  /// Nothing if it is unknown.
  virtual std::optional<std::string_view> host_fact(const HostQuestion&) { return {}; }

  virtual void class_defined(Interpreter&, Class&) {}
  /// An attribute that a class has without defining it.
  virtual std::optional<Value> class_attribute(Interpreter&, Class&, std::string_view /*name*/) {
    return {};
  }
  /// Whether a call of the function is evaluated. If not, its result is unknown.
  virtual bool follows(Interpreter&, const Function&) { return true; }
  /// Code that could not be evaluated may have done anything here.
  virtual void lost_track(Place) {}
  /// Whether a `try` is only a pair of branches, since what would raise is not known.
  virtual bool explores() const { return false; }
  /// Picks one side of a test whose truth is not known. Nothing leaves both sides to be followed.
  virtual std::optional<bool> decide(Interpreter&) { return {}; }
  /// Whether the `try` that begins now has only the exceptions that the evaluator sees. If not, it
  /// is a pair of branches.
  virtual bool decide_try(Interpreter&) { return !explores(); }
  /// What `with manager as name` gives the name.
  virtual Value entered(const Value& /*manager*/) { return {}; }
  /// What a call of a class gives.
  virtual Value construct(Interpreter&, Class&, const Call&) { return {}; }
  /// `left symbol right`, for operands that the evaluator has no rule for.
  virtual Value operate(Interpreter&, std::string_view /*symbol*/, const Value& /*left*/,
                        const Value& /*right*/, Place) {
    return {};
  }

  /// The releases of Spack by which members and calls are judged.
  virtual api::Target target() const { return {}; }
  /// Python would raise. A World that explores hears of each such place. Any other hears only of
  /// code that certainly runs, and that no handler covers.
  virtual void raised(Interpreter&, const Raise&) {}
  virtual void noticed(Interpreter&, const Mistake&) {}
  /// A function of the API table is called with fitting arguments. Gives its result, if more is
  /// known of that than the table says.
  virtual std::optional<Value> called(Interpreter&, const api::Entry& /*function*/,
                                      const Value& /*self*/, const Call&) {
    return {};
  }
  /// What a global that a star import left open really is.
  virtual std::optional<Value> global(Interpreter&, std::string_view /*name*/, Place) { return {}; }
  /// A value is written into a list.
  virtual void listed(Interpreter&, const Value& /*item*/, Place) {}
  /// Two strings are joined with nothing between them. The place is that of the second.
  virtual void joined(Interpreter&, const Value& /*left*/, const Value& /*right*/, Place) {}
  /// The function under way, which no other called, returns `result`.
  virtual void returned(Interpreter&, const Value& /*result*/, Place) {}
};

/// Evaluates Python without running it.
///
/// `parse/` turns a file into a `SyntaxTree`, and this class walks that tree as Python would. A
/// `Value` is either known, or known only in part, or unknown. An operation on an unknown value
/// gives an unknown one. A test that is unknown sends the walk down both branches, and a name to
/// which they give different values keeps both, each with its guard. Each string keeps the places
/// from which its characters came. The `World` supplies imports and facts about the host, and hears
/// of what the code would do.
///
/// What must hold is that a known value is the one that Python would have, and that a reported
/// exception is one that Python would raise. So whatever a call that is not followed may change
/// becomes unknown. The evaluator touches no file, process or network, and counts its steps and its
/// memory. It throws LimitReached when a budget runs out. One thread uses it.
class Interpreter {
 public:
  Interpreter(Heap& heap, World& world) : heap_(heap), world_(world) {}

  Heap& heap() { return heap_; }
  World& world() { return world_; }

  /// Evaluates a file, and binds its names in `globals`.
  void run_module(Scope& globals);
  Value run_function(const Function& function, const Call& call);
  /// Evaluates an expression that stands in `scope`.
  Value evaluate_in(const Scope& scope, const Node& expression);

  Value call(const Value& callee, const Call& call);
  Value call(const Value& callee, std::initializer_list<Value> arguments, Place place);
  std::optional<Value> find_attribute(const Value& object, std::string_view name, Place place);
  /// The same, but raises if there is none.
  Value get_attribute(const Value& object, std::string_view name, Place place);
  Items iterate(const Value& iterable);
  /// The same, but raises if it cannot be iterated over.
  Items iterate(const Value& iterable, Place place);
  /// A bool, or a formula.
  Value truth(const Value& value, Place place);
  /// Python's `str`: a string, which may not be known.
  Value to_str(const Value& value, Place place);

  /// Logic on the results of `truth`.
  Value negate(const Value& a);
  Value both(const Value& a, const Value& b);
  Value either(const Value& a, const Value& b);

  /// What must hold for the current code to run; null if it certainly does.
  const Guard* guard() const { return guard_; }
  /// Runs `action` as code that runs only if `condition` holds.
  void under(const Value& condition, const std::function<void()>& action);
  /// Reads an attribute as code that allows for its absence.
  std::optional<Value> try_attribute(const Value& object, std::string_view name, Place place);
  /// Whether the current code is inside a `try` that has a handler.
  bool is_catching() const { return catching_ > 0; }
  /// The outermost call being evaluated in the current class body or module.
  Place site() const { return site_; }
  /// The statement being evaluated.
  Place current_place() const { return statement_; }
  Scope& scope() { return *frame_->scope; }
  /// How many calls of Python functions are under way.
  std::size_t call_depth() const { return running_.size(); }
  bool is_running(const Function& function) const;

  /// Python would raise here: goes to the handler if there is one, else returns unknown.
  Value raise(Raise fault);
  /// Raises RecursionError if the call repeats one that is under way.
  void check_recursion(const Function& function, const Call& call);
  /// Whether the current code runs for one caller's arguments, or for one row of a table.
  bool is_specialised() const { return call_depth() > 1 || known_rounds_ > 0; }
  /// Whether the current code runs for one of a value's alternatives. The guard may then be one
  /// that
  /// never holds.
  bool tries_an_alternative() const { return tries_an_alternative_; }
  /// Notes that the call at `place` has no effect but its result.
  void mark_pure(Place place) { pure_call_ = place; }
  /// Whether code that certainly runs has raised with no handler.
  bool has_failed() const { return failed_; }
  /// Code that is not followed is called, and may change its arguments.
  void open_arguments(const Call& call);
  /// Unknown code is called: it may change its arguments, and do anything.
  void lose_track(const Call& call);

  /// The World's `host_fact` as a value. Asking makes the evaluation host-dependent.
  Value ask_host(std::string_view name, Place place);
  void depend_on_host() { host_dependent_ = true; }
  bool is_host_dependent() const { return host_dependent_; }

  void assign(std::string_view name, const Value& value);
  Value read(const Binding& binding);
  std::optional<Value> find_star_import(const Scope& scope, std::string_view name, Place place);
  /// What `super()` gives in the current function.
  Value make_super();
  /// A keyword argument's name as a string that knows where it was written.
  const Text* keyword_text(const CallArgument& argument);

  using MethodBody = Value (*)(Interpreter&, const Value& self, std::string_view name, const Call&);
  /// A callable that passes `self` and `name` on to `body`.
  Value method(const Value& self, std::string_view name, MethodBody body);

  /// Code that is not followed may set names, so that none is certainly missing.
  void let_names_escape() { names_escaped_ = true; }

  /// Spends part of the budget of steps.
  void step(std::size_t count = 1);
  std::size_t steps() const { return steps_; }

  /// Marks one level of recursion, so that a value that holds itself cannot overflow the stack.
  class Nesting {
   public:
    explicit Nesting(Interpreter& interpreter);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --interpreter_.nesting_; }

   private:
    Interpreter& interpreter_;
  };

 private:
  /// How a statement ends, from the nearest exit to the farthest.
  enum class Flow : std::uint8_t { Normal, Continue, Break, Return, Raise };

  struct Running {
    const Node* definition;
    const Call* call;
    const Guard* guard;
  };

  /// A read of a name that the function under way had not set.
  struct Miss {
    std::string_view name;
    Place place;
    const Guard* guard;
  };

  struct Frame {
    Scope* scope = nullptr;
    const Function* function = nullptr;
    Value first_argument;
    std::optional<Value> result;
    /// What holds where the first `return` stands.
    const Guard* result_guard = nullptr;
    std::optional<Items> yielded;
    /// The functions defined in a class body.
    std::vector<Function*> methods;
    /// The farthest exit that only some of the paths so far have taken.
    Flow partial_exit = Flow::Normal;
    /// Kept only while exploring, and while the function's locals are all followed.
    bool tracks_locals = false;
    std::vector<Miss> misses;
    std::vector<std::string_view> locals;
  };

  /// As in `a.b == "text"` or `a.b() != "text"`. It has no `operand` for any other comparison.
  struct StringTest {
    Place operand;
    std::string_view string;
  };

  /// Sets a member for the life of this object.
  template <typename T>
  class Setting {
   public:
    Setting(T& member, T value) : member_(member), old_(std::exchange(member, std::move(value))) {}
    Setting(const Setting&) = delete;
    Setting& operator=(const Setting&) = delete;
    ~Setting() { member_ = std::move(old_); }

   private:
    T& member_;
    T old_;
  };

  std::string_view text(const Node& node) const { return frame_->scope->tree->text(node); }
  Place place(const Node& node) const { return frame_->scope->tree->place(node); }
  Scope* new_scope(const Scope& outer, bool is_class = false);
  const Guard* guard_with(const Value& condition);

  // statements.cpp
  Flow execute(const Node& statement);
  Flow execute_block(const Node& block);
  Flow skip_broken(const Node& statement);
  Flow execute_if(const Node& clause, std::span<const Node> later);
  Flow branch(const Value& condition, const std::function<Flow()>& when_true,
              const std::function<Flow()>& when_false);
  Flow execute_for(const Node& loop);
  Flow execute_while(const Node& loop);
  Flow execute_handler(const Node& clause);
  Flow execute_try(const Node& statement);
  Flow explore_try(const Node& statement);
  Flow execute_with(std::span<const Node> items_and_block);
  Flow execute_expression(const Node& expression);
  Flow execute_raise(const Node& statement);
  Flow execute_assert(const Node& statement);
  Flow finish_function(const Value& result, Place place);
  /// The value that is `a` where `if_a` holds, and `b` where `if_b` does. A null guard always
  /// holds.
  Value choose(const Guard* if_a, const Value& a, const Guard* if_b, const Value& b);
  void merge_bindings(const Value& condition, const std::vector<Binding>& when_true);

  // bindings.cpp
  Value execute_assignment(const Node& statement);
  void execute_augmented(const Node& statement);
  void assign(const Node& target, const Value& value);
  void execute_delete(const Node& target);
  void forget_assigned(const Node& code);
  void execute_import(const Node& statement);
  void execute_import_from(const Node& statement);
  Value look_up(const Node& name);
  Value look_up_global(const Scope& globals, const Node& name);
  void raise_unbound(std::string_view name, Place place);
  void report_misses();

  // calls.cpp
  Value define(const Node& definition);
  Function* define_function(const Node& definition);
  Class* define_class(const Node& definition);
  Value evaluate_call(const Node& node);
  Call evaluate_arguments(const Node& node);
  void bind_parameters(const Function& function, const Call& call);

  // expressions.cpp
  Value evaluate(const Node& node);
  Value test(const Node& node) { return truth(evaluate(node), place(node)); }
  Items evaluate_items(const Node& node);
  Value evaluate_dict(const Node& node);
  Value evaluate_boolean(const Node& node);
  Value evaluate_comparison(const Node& node);
  StringTest string_test_in(const Node& comparison) const;
  Value evaluate_conditional(const Node& node);
  Value evaluate_subscript(const Node& node);
  void try_each_key(Object& holder, const Value& key, Place place);
  Value evaluate_comprehension(const Node& node);
  void run_clauses(std::span<const Node> clauses, const std::function<void()>& produce);
  /// Runs `clauses`, of which the first is a `for` over `source`.
  void run_rounds(const Value& source, std::span<const Node> clauses,
                  const std::function<void()>& produce);
  Value evaluate_yield(const Node& node);

  // literals.cpp
  Value evaluate_number(const Node& node);
  Value evaluate_string(const Node& node);
  void append_string(TextBuilder& builder, const Node& node);

  Heap& heap_;
  World& world_;
  Frame* frame_ = nullptr;
  const Guard* guard_ = nullptr;
  Place site_;
  Place statement_;
  /// That of the innermost comparison under evaluation.
  StringTest string_test_;
  std::size_t steps_ = 0;
  std::size_t nesting_ = 0;
  std::vector<Running> running_;
  /// How many loops around the current code are at an item that is known.
  int known_rounds_ = 0;
  Place pure_call_;
  /// Code that was not followed may have set any name.
  bool names_escaped_ = false;
  int catching_ = 0;
  bool tries_an_alternative_ = false;
  bool failed_ = false;
  bool host_dependent_ = false;
};

}  // namespace spacklint::python
