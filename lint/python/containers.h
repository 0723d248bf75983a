#pragma once

#include <utility>
#include <vector>

#include "lint/python/heap.h"

namespace spacklint::python {

/// The base class of sequences and dicts, which tracks whether their contents are certain.
class Container : public Object {
 public:
  explicit Container(Interpreter& interpreter);

  /// Whether the contents are uncertain: there may be other elements, and the listed ones may be
  /// absent.
  bool open = false;

  /// For a sequence whose contents are uncertain (`open`), the number of elements at its start that
  /// are certain nevertheless.
  std::size_t sure = 0;

  /// Call this before changing the container. Returns false if the change must be skipped, because
  /// the container belongs to a finished module that other threads may be reading. If the change
  /// happens only under a condition, it sets `open`.
  bool begin_change(Interpreter& interpreter);

  virtual Value call_method(Interpreter& interpreter, std::string_view name, const Call& call) = 0;
  std::optional<Value> attribute(Interpreter& interpreter, std::string_view name, Place) override;

 private:
  const Heap* owner_;
  const Guard* made_under_;
};

/// A list, a tuple or a set. A set keeps the order of insertion.
class Sequence final : public Container {
 public:
  enum class Flavour : std::uint8_t { List, Tuple, Set };

  static Sequence* make(Interpreter& interpreter, Flavour flavour, Items items = {});
  Sequence(Interpreter& interpreter, Flavour kind) : Container(interpreter), flavour(kind) {}

  Flavour flavour;
  std::vector<Value> values;

  void add(Interpreter& interpreter, const Value& value);
  void extend(Interpreter& interpreter, const Items& more);
  /// Like `begin_change`, but for a change that only appends, so the elements that were certain
  /// stay certain.
  bool begin_growth(Interpreter& interpreter);
  std::size_t sure_count() const { return open ? sure : values.size(); }

  std::string_view type_name() const override;
  Value call_method(Interpreter& interpreter, std::string_view name, const Call& call) override;
  Value item(Interpreter& interpreter, const Value& key, Place place) override;
  void set_item(Interpreter& interpreter, const Value& key, const Value& value, Place) override;
  Value slice(Interpreter& interpreter, std::optional<std::int64_t> from,
              std::optional<std::int64_t> to, Place) override;
  Value contains(Interpreter& interpreter, const Value& element, Place place) override;
  Items items(Interpreter& interpreter) override;
  Value truth(Interpreter&, Place) override;
  Value compare(Interpreter& interpreter, Comparison comparison, const Value& other,
                Place place) override;
};

class Dict final : public Container {
 public:
  using Container::Container;

  std::vector<std::pair<Value, Value>> entries;

  void set(Interpreter& interpreter, const Value& key, const Value& value);
  /// Adds the entries of a dict or of a list of pairs, then the call's keyword arguments.
  void update(Interpreter& interpreter, const Value& source, const Call* keywords = nullptr);

  std::string_view type_name() const override { return "dict"; }
  Value call_method(Interpreter& interpreter, std::string_view name, const Call& call) override;
  Value item(Interpreter& interpreter, const Value& key, Place place) override;
  void set_item(Interpreter& interpreter, const Value& key, const Value& value, Place) override;
  Value contains(Interpreter& interpreter, const Value& key, Place) override;
  Items items(Interpreter& interpreter) override;
  Value truth(Interpreter&, Place) override;

 private:
  std::pair<Value, Value>* find(Interpreter& interpreter, const Value& key);
  bool is_sure_about(Interpreter& interpreter, const Value& key) const;
};

/// The position that Python's `index` means in a sequence of `size` elements, counting from the end
/// if it is negative. Returns nothing if it is out of range.
std::optional<std::size_t> resolve_index(std::int64_t index, std::size_t size);
Value raise_index_error(Interpreter& interpreter, std::int64_t index, std::size_t size,
                        Place place);
/// The part of `size` elements that `[from:to]` names.
Span resolve_slice(std::optional<std::int64_t> from, std::optional<std::int64_t> to,
                   std::size_t size);

/// Copies a sequence or dict, and with `deep` also the containers in it. Any other value is
/// returned as it is.
Value copy_value(Interpreter& interpreter, const Value& value, bool deep);

/// The items in the order of `sorted(items, key=..., reverse=...)`. The result is marked `open` if
/// that order is not known.
Items sorted_items(Interpreter& interpreter, Items items, const Call& call);

}  // namespace spacklint::python
