#include <map>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/python/api_types.h"
#include "lint/python/builtins.h"
#include "lint/python/containers.h"
#include "lint/python/typed_members.h"

namespace spacklint::python {
namespace {

Value tuple_of(Interpreter& in, std::vector<Value> values) {
  return Sequence::make(in, Sequence::Flavour::Tuple, {std::move(values)});
}

/// The Cartesian product of `pools`, as a list of tuples. It keeps only the tuples for whose
/// elements' indices `accept` is true.
template <typename Accept>
Value arrangements(Interpreter& in, const std::vector<Items>& pools, Accept accept) {
  Items result;
  for (const Items& pool : pools) {
    if (pool.open) return {};
    if (pool.values.empty()) return tuple_of(in, {});
  }
  std::vector<std::size_t> indices(pools.size());
  for (bool more = true; more;) {
    in.step(pools.size() + 1);
    if (accept(indices)) {
      std::vector<Value> picked(pools.size());
      for (std::size_t i = 0; i < pools.size(); ++i) picked[i] = pools[i].values[indices[i]];
      result.values.push_back(tuple_of(in, std::move(picked)));
    }
    more = false;
    for (std::size_t i = pools.size(); i-- > 0 && !more;) {
      indices[i] = (indices[i] + 1) % pools[i].values.size();
      more = indices[i] != 0;
    }
  }
  return Sequence::make(in, Sequence::Flavour::List, std::move(result));
}

Value product(Interpreter& in, const Call& call) {
  if (call.incomplete || call.find("repeat") != nullptr) return {};
  std::vector<Items> pools;
  for (const CallArgument& argument : call.arguments) pools.push_back(in.iterate(argument.value));
  return arrangements(in, pools, [](const auto&) { return true; });
}

template <bool kOrdered>
Value selections(Interpreter& in, const Call& call) {
  constexpr std::int64_t kMostPicked = 8;
  const auto count = call.get(1, "r").as_int();
  if (!count || *count < 0 || *count > kMostPicked) return {};
  return arrangements(in, std::vector(*count, in.iterate(call.get(0))), [](auto indices) {
    if (!kOrdered && !std::is_sorted(indices.begin(), indices.end())) return false;
    std::sort(indices.begin(), indices.end());
    return std::adjacent_find(indices.begin(), indices.end()) == indices.end();
  });
}

Value chain(Interpreter& in, const Call& call) {
  Sequence* all = Sequence::make(in, Sequence::Flavour::List, {{}, call.incomplete});
  for (const CallArgument& argument : call.arguments) all->extend(in, in.iterate(argument.value));
  return all;
}

template <bool kDirectory>
Value path_part(Interpreter& in, const Call& call) {
  const Text* path = call.get(0).text();
  if (!call_table_member(in, "os.path", kDirectory ? "dirname" : "basename", call)) return {};
  if (path == nullptr) return some_string();
  const std::size_t name = path->value.rfind('/') + 1;
  return in.heap().slice(*path, kDirectory ? path->value.substr(0, name > 1 ? name - 1 : name)
                                           : path->value.substr(name));
}

/// Models Python's `re.Match`, the result of a regular expression that matched.
class Match final : public Object {
 public:
  explicit Match(std::vector<Value> groups) : groups_(std::move(groups)) {}

  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place) override {
    return in.method(
        this, name,
        [](Interpreter& in, const Value& self, std::string_view method, const Call& call) {
          Match& match = *self.as<Match>();
          if (method == "groups")
            return tuple_of(in, {match.groups_.begin() + 1, match.groups_.end()});
          if (method != "group" || call.arguments.size() > 1) return Value();
          return match.item(in, call.get(0, {}, Value::integer(0)), call.place);
        });
  }
  Value item(Interpreter&, const Value& key, Place) override {
    const auto at = key.as_int() ? resolve_index(*key.as_int(), groups_.size()) : std::nullopt;
    return at ? groups_[*at] : Value();
  }
  Value truth(Interpreter&, Place) override { return Value::boolean(true); }

 private:
  std::vector<Value> groups_;
};

/// Evaluates `match`, `search`, `fullmatch`, `split` or `sub` of Python's `re`, for a pattern with
/// no flags.
Value apply_pattern(Interpreter& in, std::string_view function, const Value& pattern,
                    const Call& call, std::size_t first) {
  constexpr std::size_t kStepsPerSearch = 200;
  const bool substitutes = function == "sub";
  const Text* subject = call.get(first + (substitutes ? 1 : 0)).text();
  if (pattern.text() == nullptr || subject == nullptr ||
      call.arguments.size() != first + (substitutes ? 2 : 1)) {
    return {};
  }
  const Regex regex(pattern.text()->value);
  // A pattern with `{,` gives an unknown result, because only since PCRE2 10.43 does `{,2}` mean
  // what it does in Python.
  if (!regex.valid() || contains(pattern.text()->value, "{,")) return {};
  bool gave_up = false;
  const auto search = [&](std::size_t from, Regex::Anchor anchor) {
    in.step(kStepsPerSearch + subject->value.size() + pattern.text()->value.size());
    auto found = regex.search(subject->value, from, anchor, &gave_up);
    if (gave_up) in.step(kStepsPerSearch * kStepsPerSearch);
    return found;
  };
  if (is_one_of(function, {"match", "search", "fullmatch"})) {
    const auto found = search(0, function == "search"  ? Regex::Anchor::None
                                 : function == "match" ? Regex::Anchor::Start
                                                       : Regex::Anchor::Both);
    if (!found) return gave_up ? Value() : Value::none();
    std::vector<Value> groups;
    for (const std::string_view group : *found) {
      groups.push_back(group.data() != nullptr ? in.heap().slice(*subject, group) : Value::none());
    }
    return in.heap().make<Match>(std::move(groups));
  }
  if (function == "split") {
    Items parts;
    std::size_t begin = 0;
    while (const auto found = search(begin, Regex::Anchor::None)) {
      if ((*found)[0].empty() || found->size() > 1) return {};
      const std::size_t end = (*found)[0].data() - subject->value.data();
      parts.values.emplace_back(
          in.heap().slice(*subject, subject->value.substr(begin, end - begin)));
      begin = end + (*found)[0].size();
    }
    parts.values.emplace_back(in.heap().slice(*subject, subject->value.substr(begin)));
    return gave_up ? Value() : Sequence::make(in, Sequence::Flavour::List, std::move(parts));
  }
  const Text* replacement = call.get(first).text();
  if (!substitutes || replacement == nullptr || contains(replacement->value, "\\")) return {};
  TextBuilder builder;
  std::size_t copied = 0;
  while (const auto found = search(copied, Regex::Anchor::None)) {
    if ((*found)[0].empty()) return {};
    const std::size_t begin = (*found)[0].data() - subject->value.data();
    builder.append(*subject, subject->value.substr(copied, begin - copied));
    builder.append(*replacement);
    copied = begin + (*found)[0].size();
  }
  builder.append(*subject, subject->value.substr(copied));
  return gave_up ? Value() : builder.build(in.heap(), call.place);
}

class Pattern final : public Object {
 public:
  explicit Pattern(Value text) : text_(text) {}

  std::optional<Value> attribute(Interpreter& in, std::string_view name, Place) override {
    return in.method(text_, name,
                     [](Interpreter& in, const Value& text, std::string_view method,
                        const Call& call) { return apply_pattern(in, method, text, call, 0); });
  }
  Value str(Interpreter&) override { return text_; }

 private:
  Value text_;
};

Value call_re(Interpreter& in, const Value&, std::string_view name, const Call& call) {
  if (!call_table_member(in, "re", name, call)) return {};
  const Value pattern = in.to_str(call.get(0), call.place);
  if (name != "compile") return apply_pattern(in, name, pattern, call, 1);
  return call.arguments.size() == 1 ? Value(in.heap().make<Pattern>(pattern)) : Value();
}

/// Models `os.environ`, in which every variable is an unknown string.
class Environment final : public Object {
  std::string noun() const override { return "os.environ"; }
  std::optional<Value> attribute(Interpreter&, std::string_view name, Place) override {
    const bool exists =
        name.starts_with('_') || api::releases_with_member("dict", name) != 0 || name == "has_key";
    return exists ? std::optional(Value()) : std::nullopt;
  }
  Value item(Interpreter&, const Value&, Place) override { return some_string(); }
  void set_item(Interpreter& in, const Value&, const Value& value, Place place) override {
    require_string(in, "an environment variable", {.value = value, .place = place});
  }
};

class StandardModule final : public Object {
 public:
  explicit StandardModule(std::string_view name) : name_(name) {}

  std::optional<Value> attribute(Interpreter& in, std::string_view member, Place place) override {
    static NativeTable functions = {
        {"platform.system",
         [](Interpreter& in, const Call& call) { return in.ask_host("system", call.place); }},
        {"platform.machine",
         [](Interpreter& in, const Call& call) { return in.ask_host("machine", call.place); }},
        {"itertools.product", product},
        {"itertools.permutations", selections<true>},
        {"itertools.combinations", selections<false>},
        {"itertools.chain", chain},
        {"copy.copy",
         [](Interpreter& in, const Call& call) { return copy_value(in, call.get(0), false); }},
        {"copy.deepcopy",
         [](Interpreter& in, const Call& call) { return copy_value(in, call.get(0), true); }},
        {"os.path.join",
         [](Interpreter& in, const Call& call) {
           return call_table_member(in, "os.path", "join", call) ? join_paths(in, call) : Value();
         }},
        {"posixpath.join", join_paths},
        {"os.path.dirname", path_part<true>},
        {"os.path.basename", path_part<false>},
        // A made-up folder will do for `os.getcwd()`, since recipes use it only in the URL of a
        // manual download, which is never fetched.
        {"os.getcwd",
         [](Interpreter& in, const Call& call) {
           return Value(in.heap().text("/working-directory", call.place));
         }},
    };
    const std::string full = std::string(name_).append(".").append(member);
    if (Native* function = functions.find(full)) return function;
    if (full == "os.environ") return environment_object();
    if (full == "sys.platform") return in.ask_host("sys_platform", place);
    if (full == "os.path") return find_standard_module(full);
    if (full == "collections.OrderedDict") return find_builtin("dict");
    if (!is_one_of(name_, {"os", "os.path", "re", "shutil", "glob", "sys", "platform"}))
      return external_object();
    const auto listed = table_member(in, name_, member);
    if (!listed)
      return is_of_another_system(member) ? std::optional<Value>(external_object()) : std::nullopt;
    // The members of `sys` are left unmodelled, because programs replace them, as they do its
    // streams.
    if (name_ == "sys") return external_object();
    if (listed->object() == nullptr)
      return listed->typed() != nullptr ? *listed : external_object();
    return name_ == "re" ? in.method(Value::none(), member, call_re) : *listed;
  }
  std::string noun() const override { return "the module " + std::string(name_); }

 private:
  /// Whether `member` may exist on another system or in Python 2, though the API table, which was
  /// made with Python 3 on Linux, lacks it.
  static bool is_of_another_system(std::string_view member) {
    return member.starts_with('_') || is_upper(member.back()) ||
           is_one_of(member, {"add_dll_directory", "chflags", "dist", "errno", "frozen", "getcwdu",
                              "getwindowsversion", "lchflags", "lchmod", "linux_distribution",
                              "listdrives", "maxint", "startfile", "tracebacklimit", "winver"});
  }

  std::string_view name_;
};

}  // namespace

Value join_paths(Interpreter& in, const Call& call) {
  TextBuilder builder;
  bool needs_slash = false;
  for (const CallArgument& argument : call.arguments) {
    const Value part = in.to_str(argument.value, call.place);
    if (call.incomplete) return some_string();
    const std::string_view known = part.outline() != nullptr ? part.outline()->value : "?";
    if (known.starts_with('/')) {
      builder = {};
    } else if (needs_slash) {
      builder.append("/");
    }
    builder.append_outline(part);
    needs_slash = !known.empty() && !known.ends_with('/');
  }
  in.mark_pure(call.place);
  return builder.finish(in.heap(), call.place);
}

Object* environment_object() {
  static Environment environment;
  return &environment;
}

Object* find_standard_module(std::string_view name) {
  static auto modules = [] {
    std::map<std::string_view, StandardModule> table;
    for (const auto module : split_words(
             "sys platform itertools copy os os.path posixpath re collections shutil glob")) {
      table.try_emplace(module, module);
    }
    return table;
  }();
  const auto found = modules.find(name);
  return found != modules.end() ? &found->second : external_object();
}

}  // namespace spacklint::python
