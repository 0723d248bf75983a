#include "driver/result_codec.h"

#include "lint/cache/bytes.h"

// One description of each type serves both directions. The types are taken apart by structured
// bindings, so that a new member does not compile until it is stored too.
namespace spacklint {
namespace {

template <typename Bytes>
class Codec {
 public:
  explicit Codec(Bytes& bytes) : bytes_(bytes) {}

  template <typename... Values>
  void all(Values&... values) {
    (one(values), ...);
  }

 private:
  static constexpr bool kReads = std::is_same_v<Bytes, ByteReader>;

  template <typename T>
  requires std::is_integral_v<T> || std::is_enum_v<T>
  void one(T& value) {
    if constexpr (kReads) {
      value = static_cast<T>(bytes_.number());
    } else {
      bytes_.number(static_cast<std::uint64_t>(value));
    }
  }
  void one(std::string& text) {
    if constexpr (kReads) {
      text = bytes_.text();
    } else {
      bytes_.text(text);
    }
  }
  template <typename T>
  void one(std::vector<T>& items) {
    std::size_t size = items.size();
    one(size);
    // Grown one by one, so that a false size runs out of bytes before it runs out of memory.
    for (std::size_t i = 0; i < size; ++i) one(kReads ? items.emplace_back() : items[i]);
  }

  template <typename T>
  void one(std::optional<T>& value) {
    bool present = value.has_value();
    one(present);
    if (present) one(value ? *value : value.emplace());
  }
  void one(std::pair<std::string, std::string>& pair) { all(pair.first, pair.second); }
  void one(Location& location) {
    auto& [path, begin, end, bytes, source_line] = location;
    all(path, begin.line, begin.column, end.line, end.column, bytes.begin, bytes.end, source_line);
  }
  void one(Related& related) {
    auto& [location, message] = related;
    all(location, message);
  }
  void one(Edit& edit) {
    auto& [location, text, file_hash] = edit;
    all(location, text, file_hash);
  }
  void one(Fix& fix) {
    auto& [applicability, edits] = fix;
    all(applicability, edits);
  }
  void one(Finding& finding) {
    auto& [rule, severity, package, location, message, help, related, fix, details, identity,
           fingerprint, gap] = finding;
    all(rule, severity, package, location, message, help, related, fix, details, identity,
        fingerprint, gap);
  }
  void one(Coverage& coverage) {
    auto& [stale_entries, lacks_builtin, claims, undecided_claims] = coverage;
    // The others come from the graph and the baseline, which are never cached.
    all(lacks_builtin);
  }
  void one(CheckResult& result) {
    auto& [findings, packages, coverage, configuration_files, not_checked] = result;
    all(findings, packages, coverage, not_checked);
  }

  Bytes& bytes_;
};

}  // namespace

std::string encode_result(CheckResult result) {
  ByteWriter out;
  Codec(out).all(result);
  return std::move(out.bytes);
}

CheckResult decode_result(std::string_view bytes) {
  ByteReader in{bytes};
  CheckResult result;
  Codec(in).all(result);
  return result;
}

}  // namespace spacklint
