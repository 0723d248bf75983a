#pragma once

#include <simdjson.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spacklint {

/// A value in a JSON file that Spack wrote, or the lack of one. These files are read with simdjson,
/// since an install tree has thousands of them.
class SpackJson {
 public:
  SpackJson() = default;
  /// Throws Error with the cause if `text` is not JSON. The result lives as long as `parser`.
  SpackJson(simdjson::dom::parser& parser, std::string_view text);

  /// Whether there is a value. A `null` is one.
  explicit operator bool() const { return value_.has_value(); }
  bool is_string() const { return value_ && value_->is_string(); }
  bool is_list() const { return value_ && value_->is_array(); }
  bool is_map() const { return value_ && value_->is_object(); }

  /// The value under `key`, which is lacking unless this is a map that has that key. Of equal keys
  /// the last counts, as in Python.
  SpackJson operator[](std::string_view key) const;
  /// The keys and values of a map. Any other value has none.
  std::vector<std::pair<std::string_view, SpackJson>> members() const;
  /// The items of a list, or the values of a map. A scalar other than `null` is a list of one.
  std::vector<SpackJson> items() const;

  /// A scalar as Python prints it. It is empty for `null` and for any other value.
  std::string text() const;
  /// The `text` of each of the `items`.
  std::vector<std::string> texts() const;
  std::optional<std::uint64_t> count() const;

 private:
  explicit SpackJson(simdjson::dom::element value) : value_(value) {}

  std::optional<simdjson::dom::element> value_;
};

}  // namespace spacklint
