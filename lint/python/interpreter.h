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

/// A question that the evaluated code asks about the machine that it would run on.
struct HostQuestion {
  /// The name of the fact that is asked for, such as `sys_platform`, `system` or `machine`.
  std::string_view fact;
  /// If the code only compares the answer with a string, that string.
  std::optional<std::string_view> compared_with;
};

/// The evaluator's interface to its user. It supplies imports and facts about the host, and is told
/// what the evaluated code does.
class World {
 public:
  virtual ~World() = default;

  /// The module `name`, which starts with dots if it is relative to the file `importer`.
  virtual Value import(Interpreter& interpreter, std::string_view name,
                       const SourceFile& importer) = 0;
  /// The answer to a question about the host machine, or nothing if it is unknown.
  virtual std::optional<std::string_view> host_fact(const HostQuestion&) { return {}; }

  virtual void class_defined(Interpreter&, Class&) {}
  /// An attribute that a class has without defining it.
  virtual std::optional<Value> class_attribute(Interpreter&, Class&, std::string_view /*name*/) {
    return {};
  }
  /// Whether a call of the function is evaluated. If not, its result is unknown.
  virtual bool follows(Interpreter&, const Function&) { return true; }
  /// Called at a place where code that could not be evaluated may have done anything.
  virtual void lost_track(Place) {}
  /// Whether the evaluator explores the paths of methods whose inputs are unknown. It then reports
  /// exceptions on conditional paths too, and treats a `try` as a pair of branches.
  virtual bool explores() const { return false; }
  /// Lets the World choose the outcome of a test whose truth is not known. If it returns nothing,
  /// both branches are followed.
  virtual std::optional<bool> decide(Interpreter&) { return {}; }
  /// Whether the `try` that begins now can raise only the exceptions that the evaluator sees. If
  /// not, its body and its handlers are followed as two branches.
  virtual bool decide_try(Interpreter&) { return !explores(); }
  /// The value that `with manager as name` binds to `name`.
  virtual Value entered(const Value& /*manager*/) { return {}; }
  /// The result of calling a class, which is normally an instance of it.
  virtual Value construct(Interpreter&, Class&, const Call&) { return {}; }
  /// The result of the binary operation `left symbol right`, for operands that the evaluator has no
  /// rule for.
  virtual Value operate(Interpreter&, std::string_view /*symbol*/, const Value& /*left*/,
                        const Value& /*right*/, Place) {
    return {};
  }

  /// The releases of Spack by which members and calls are judged.
  virtual api::Target target() const { return {}; }
  /// Called where Python would raise an exception. If `explores()` is true, it is called for each
  /// such place. Otherwise it is called only for code that certainly runs, and that no handler
  /// covers.
  virtual void raised(Interpreter&, const Raise&) {}
  virtual void noticed(Interpreter&, const Mistake&) {}
  /// Called when a function of the API table is called with valid arguments. Returns the call's
  /// result, if more is known of that than the table says.
  virtual std::optional<Value> called(Interpreter&, const api::Entry& /*function*/,
                                      const Value& /*self*/, const Call&) {
    return {};
  }
  /// The value of a global that the file does not define, and that no star import certainly
  /// provides. Returns nothing if the World does not know the name either.
  virtual std::optional<Value> global(Interpreter&, std::string_view /*name*/, Place) { return {}; }
  /// Called for each item of a list literal, as it is evaluated.
  virtual void listed(Interpreter&, const Value& /*item*/, Place) {}
  /// Called when two values are joined by `+`, or as adjacent string literals. The place is that of
  /// `right`.
  virtual void joined(Interpreter&, const Value& /*left*/, const Value& /*right*/, Place) {}
  /// Called when the outermost function under evaluation returns `result`.
  virtual void returned(Interpreter&, const Value& /*result*/, Place) {}
};

/// Evaluates Python without running it.
///
/// `parse/` turns a file into a `SyntaxTree`, and this class walks that tree as Python would. A
/// `Value` is either known, or known only in part, or unknown. An operation on an unknown value
/// gives an unknown one. A test that is unknown sends the walk down both branches, and a name to
/// which they give different values keeps both, each with its guard, which is the condition under
/// which it applies. Each string keeps the places from which its characters came. The `World`
/// supplies imports and facts about the host, and is told what the code would do.
///
/// What must hold is that a known value is the one that Python would have, and that a reported
/// exception is one that Python would raise. So if a call is not followed, everything that it may
/// change becomes unknown. The evaluator touches no file, process or network, and counts its steps
/// and its memory. It throws LimitReached when a budget runs out. Only one thread may use an
/// Interpreter.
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
  /// Reads the attribute `name` of `object`, and raises Python's AttributeError if there is none.
  Value get_attribute(const Value& object, std::string_view name, Place place);
  Items iterate(const Value& iterable);
  /// The items of `iterable`. It raises Python's TypeError at `place` if the value is not iterable.
  Items iterate(const Value& iterable, Place place);
  /// The truth of `value`: a bool if it is known, and otherwise a Guard that stands for it.
  Value truth(const Value& value, Place place);
  /// The result of Python's `str(value)`, which may be a string that is unknown or known only in
  /// part.
  Value to_str(const Value& value, Place place);

  /// The logical not of a result of `truth`.
  Value negate(const Value& a);
  /// The logical and of two results of `truth`.
  Value both(const Value& a, const Value& b);
  /// The logical or of two results of `truth`.
  Value either(const Value& a, const Value& b);

  /// What must hold for the current code to run; null if it certainly does.
  const Guard* guard() const { return guard_; }
  /// Runs `action` as code that runs only if `condition` holds.
  void under(const Value& condition, const std::function<void()>& action);
  /// Reads an attribute for code that allows for its absence, such as `hasattr`.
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

  /// Models an exception that Python would raise here. It unwinds to the evaluated code's handler,
  /// or reports the exception to the World. If it returns, the result is an unknown value.
  Value raise(Raise fault);
  /// Raises RecursionError if the call repeats, with the same arguments, a call that is under way.
  void check_recursion(const Function& function, const Call& call);
  /// Whether the current code is being evaluated for particular values: in a function that another
  /// called, or in a loop over known items.
  bool is_specialised() const { return call_depth() > 1 || known_rounds_ > 0; }
  /// Whether the current code is being evaluated for one of several values that a key may have. The
  /// guard may then be a condition that never holds.
  bool tries_an_alternative() const { return tries_an_alternative_; }
  /// Notes that the call at `place` has no side effect, so that discarding its result is a mistake.
  void mark_pure(Place place) { pure_call_ = place; }
  /// Whether code that certainly runs has raised an exception that no handler catches.
  bool has_failed() const { return failed_; }
  /// Marks the contents of the call's mutable arguments as uncertain, for a callee that is not
  /// followed and may change them.
  void open_arguments(const Call& call);
  /// Handles a call of unknown code: marks its mutable arguments as uncertain, and tells the World
  /// that it may have done anything.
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

  /// Notes that code which is not followed may set names. From then on, no name is reported as
  /// undefined.
  void let_names_escape() { names_escaped_ = true; }

  /// Spends part of the budget of steps.
  void step(std::size_t count = 1);
  std::size_t steps() const { return steps_; }

  /// Counts one level of recursion while it lives, and throws LimitReached if there are too many. A
  /// value that contains itself thus cannot overflow the stack.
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
  /// How control leaves a statement, in order from the nearest jump to the farthest.
  enum class Flow : std::uint8_t { Normal, Continue, Break, Return, Raise };

  struct Running {
    const Node* definition;
    const Call* call;
    const Guard* guard;
  };

  /// A read of a name that the current function had not set. It is an UnboundLocalError if the
  /// function sets that name later.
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
    /// The condition under which the function's first `return` is reached.
    const Guard* result_guard = nullptr;
    std::optional<Items> yielded;
    /// The functions defined in a class body.
    std::vector<Function*> methods;
    /// The farthest jump, such as `break` or `return`, that some but not all of the paths so far
    /// have taken.
    Flow partial_exit = Flow::Normal;
    /// Whether `misses` and `locals` are recorded, to find locals that are read before they are
    /// set. That is done only if the World explores, and while every assignment can be followed.
    bool tracks_locals = false;
    std::vector<Miss> misses;
    std::vector<std::string_view> locals;
  };

  /// A comparison with a string literal, as in `a.b == "text"` or `a.b() != "text"`. For any other
  /// comparison, `operand` is empty.
  struct StringTest {
    Place operand;
    std::string_view string;
  };

  /// Gives a member variable a new value, and restores the old value when this object is destroyed.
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
  /// The innermost comparison under evaluation, if it compares something with a string literal.
  StringTest string_test_;
  std::size_t steps_ = 0;
  std::size_t nesting_ = 0;
  std::vector<Running> running_;
  /// How many of the loops around the current code iterate over items that are known.
  int known_rounds_ = 0;
  Place pure_call_;
  /// Whether code that was not followed may have set any name.
  bool names_escaped_ = false;
  int catching_ = 0;
  bool tries_an_alternative_ = false;
  bool failed_ = false;
  bool host_dependent_ = false;
};

}  // namespace spacklint::python
