#include "driver/stored_results.h"

#include "lint/base/bytes.h"

// Encodes or decodes a result, depending on `Bytes`, with one function for each type. The types are
// taken apart by structured bindings, so that a new member does not compile until it is handled
// here too.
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
    // The vector grows item by item, so that a corrupt size runs out of input before it runs out of
    // memory.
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
    auto& [rule, severity, package, location, message, help, related, fix, details, identity, cause,
           fingerprint, gap, is_left_over] = finding;
    all(rule, severity, package, location, message, help, related, fix, details, identity, cause,
        fingerprint, gap, is_left_over);
  }
  void one(Coverage& coverage) {
    auto& [lacks_builtin, claims, undecided_claims] = coverage;
    // The counts of claims are not stored. They come from the rules on the whole graph, whose
    // findings are never cached here.
    all(lacks_builtin);
  }
  void one(CheckResult& result) {
    auto& [findings, packages, coverage, configuration_files, modules, not_checked] = result;
    all(findings, packages, coverage, not_checked);
  }

  void one(RuleSet& rules) {
    constexpr std::size_t kWordBits = 64;
    const RuleSet given = std::exchange(rules, {});
    for (std::size_t shift = 0; shift < rules.size(); shift += kWordBits) {
      std::uint64_t word = (given >> shift & RuleSet(UINT64_MAX)).to_ullong();
      one(word);
      rules |= RuleSet(word) << shift;
    }
  }

  void one(Judgement& judgement) {
    auto& [result, ran, shaping] = judgement;
    all(result, ran, shaping);
  }

  Bytes& bytes_;
};

}  // namespace

std::optional<Judgement> StoredResults::find(const RecipeRef& target) const {
  return table_.read(target.repository->files().key_of(target.path), [&](ByteReader& in) {
    std::optional<Judgement> found;
    if (index_.confirms(in.text())) Codec(in).all(found.emplace());
    return found;
  });
}

void StoredResults::put(const RecipeRef& target, Judgement judgement, const Reads& reads) const {
  if (!reads.is_repeatable()) return;
  ByteWriter out;
  out.text(reads.basis());
  Codec(out).all(judgement);
  table_.put(target.repository->files().key_of(target.path), std::move(out.bytes));
}

}  // namespace spacklint
