#include "lint/facts/codec.h"

#include "lint/base/bytes.h"
#include "lint/base/flat_map.h"

namespace spacklint {
/// Stands for a value of any type in an expression that is never evaluated.
struct AnyValue {
  template <typename T>
  operator T() const;
};

namespace {

/// The number of an aggregate's fields, where a base class counts as one.
template <typename T, typename... Values>
constexpr std::size_t field_count() {
  if constexpr (requires { T{Values()..., AnyValue()}; }) {
    return field_count<T, Values..., AnyValue>();
  } else {
    return sizeof...(Values);
  }
}

/// Gives `io` the `fields` of a `T`. It compiles only while those and `kOthers` more are all the
/// fields that the type has, so a new field cannot be forgotten.
template <typename T, std::size_t kOthers = 0, typename Io, typename... Fields>
void all_of(Io& io, Fields&... fields) {
  static_assert(field_count<T>() == sizeof...(Fields) + kOthers);
  (io(fields), ...);
}

// The writer, too, takes references that are not const, so that one list serves both directions.

void describe(auto& io, When& x) { all_of<When>(io, x.parts, x.partly_unknown); }
void describe(auto& io, NameList& x) { all_of<NameList>(io, x.bytes); }
void describe(auto& io, LoadProblem& x) {
  all_of<LoadProblem>(io, x.kind, x.place, x.message, x.identity);
}

void describe(auto& io, Directive& x) {
  all_of<Directive, 1>(io, x.call, x.site, x.hosts, x.certain);
  io.condition(x.when);
}

void describe(auto& io, Argument& x) {
  all_of<Argument>(io, x.name, x.keyword, x.value, x.text, x.truth, x.spelling);
}

void describe(auto& io, SourceDirective& x) {
  all_of<SourceDirective>(io, static_cast<Directive&>(x), x.arguments);
}

void describe(auto& io, VersionDirective& x) {
  all_of<VersionDirective, 1>(io, static_cast<SourceDirective&>(x), x.name);
  io.derive(x);
}

void describe(auto& io, ResourceDirective& x) {
  all_of<ResourceDirective>(io, static_cast<SourceDirective&>(x));
}

void describe(auto& io, PatchDirective& x) {
  all_of<PatchDirective>(io, static_cast<SourceDirective&>(x), x.location, x.dependency);
}

void describe(auto& io, VariantValue& x) { all_of<VariantValue>(io, x.text, x.when, x.group); }

void describe(auto& io, VariantDirective& x) {
  all_of<VariantDirective>(io, static_cast<Directive&>(x), x.name, x.kind, x.default_value,
                           x.default_missing, x.description_missing, x.sticky, x.open, x.values);
}

void describe(auto& io, DependencyDirective& x) {
  all_of<DependencyDirective>(io, static_cast<Directive&>(x), x.spec, x.types, x.has_patches,
                              x.is_extension, x.implied);
}

void describe(auto& io, ConflictDirective& x) {
  all_of<ConflictDirective>(io, static_cast<Directive&>(x), x.spec, x.message);
}

void describe(auto& io, RequirementDirective& x) {
  all_of<RequirementDirective>(io, static_cast<Directive&>(x), x.alternatives, x.exactly_one,
                               x.message);
}

void describe(auto& io, ProvidesDirective& x) {
  all_of<ProvidesDirective>(io, static_cast<Directive&>(x), x.spec, x.together);
}

void describe(auto& io, OtherDirective& x) {
  all_of<OtherDirective>(io, static_cast<Directive&>(x), x.name, x.license);
}

void describe(auto& io, Exports& x) {
  all_of<Exports>(io, x.classes, x.tags, x.knows_tags, x.attributes, x.assigns_any_attribute,
                  x.dependent_globals, x.module_members);
}

/// The name and the file are written by the caller, and `declare` fills the eight lists.
void describe(auto& io, Outline& x) {
  all_of<Outline, 10>(io, x.class_name, x.dialect, x.is_virtual, x.externality, x.unknown,
                      x.problem, x.obstacle, x.declares_versions, x.has_git_version, x.exports);
}

template <typename T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;

/// Each of the two streams has the meaning of its directives apart from their places.
class Writer {
 public:
  ByteWriter meaning;
  ByteWriter places;
  /// The files of the places. The first is the recipe's own.
  std::vector<const SourceFile*> files;
  NameList mentions;
  /// A loop may use one long string thousands of times, so a stored string is written only once.
  bool shares_texts = true;
  bool writes_conditions = true;

  template <typename T>
  void write(const T& value) {
    (*this)(const_cast<T&>(value));
  }

  template <typename T>
  void operator()(T& value) {
    describe(*this, value);
  }

  template <Number T>
  void operator()(T& value) {
    meaning.number(static_cast<std::uint64_t>(value));
  }

  void operator()(std::string& text) { meaning.text(text); }
  void operator()(std::string_view& text) { meaning.text(text); }

  template <typename T>
  void operator()(std::optional<T>& value) {
    write(value.has_value());
    if (value) write(*value);
  }

  template <typename T>
  void operator()(std::span<const T>& items) {
    write(items.size());
    for (const T& item : items) write(item);
  }

  template <typename T>
  void operator()(std::vector<T>& items) {
    write(std::span<const T>(items));
  }

  void operator()(Place& place) {
    places.number(place ? number_of(*place.file) + 1 : 0);
    if (!place) return;
    places.number(place.span.begin);
    places.number(place.span.size());
  }

  void operator()(const Text*& text) { is_new(text); }

  void operator()(SpecText& spec) {
    // Whether a string heads a block is a matter of style.
    places.number(spec.heads_a_block ? 1 : 0);
    if (!shares_texts) return write(demands_of(spec, true));
    if (!is_new(spec.text) || spec.spec() == nullptr) return;
    spec.spec()->for_each_node([&](const Spec& node) {
      if (!node.name.empty()) mentions.add(node.name);
      for (const std::string& provided : node.virtuals) mentions.add(provided);
    });
  }

  void operator()(AnyDirective& directive) {
    write(directive.index());
    std::visit([&](auto* each) { write(*each); }, directive);
  }

  void condition(When& when) {
    if (writes_conditions) write(when);
  }

  void derive(VersionDirective& /*directive*/) {}

  void reserve(std::size_t source_bytes) {
    constexpr std::size_t kSourceBytesPerText = 32;
    meaning.bytes.reserve(source_bytes);
    places.bytes.reserve(source_bytes);
    texts_.reserve(source_bytes / kSourceBytesPerText);
  }

  std::size_t number_of(const SourceFile& file) {
    const std::size_t number = std::ranges::find(files, &file) - files.begin();
    if (number == files.size()) files.push_back(&file);
    return number;
  }

 private:
  /// Writes 0 for null, 1 and the text if it is new, and else 2 more than its number.
  bool is_new(const Text* text) {
    std::uint32_t unshared = 0;
    std::uint32_t& known = text != nullptr && shares_texts ? texts_[text] : unshared;
    meaning.number(text == nullptr ? 0 : known + 1);
    if (text == nullptr || known != 0) return false;
    known = texts_.size();
    meaning.text(text->value);
    write(text->origin);
    text->for_each_segment([&](const Segment& segment) {
      write(
          Place{segment.file, {segment.file_offset, segment.file_offset + segment.in_text.size()}});
      places.number(segment.in_text.begin);
    });
    write(Place());
    return true;
  }

  FlatMap<const Text*, std::uint32_t> texts_;
};

class Reader {
 public:
  Reader(ByteReader& in, DecodedFacts& into, const ModuleAt& module_at)
      : meaning_{in.text()}, places_{in.text()}, heap_(into.heap), facts_(into.facts) {
    files_ = {into.file.get()};
    for (std::size_t left = in.count(); left > 0; --left)
      files_.push_back(&module_at(in.text()).file());
  }

  template <typename T>
  void operator()(T& value) {
    describe(*this, value);
  }

  template <Number T>
  void operator()(T& value) {
    value = static_cast<T>(meaning_.number());
  }

  void operator()(std::string& text) { text = meaning_.text(); }
  void operator()(std::string_view& text) { text = meaning_.text(); }

  template <typename T>
  void operator()(std::optional<T>& value) {
    if (meaning_.number() != 0) (*this)(value.emplace());
  }

  template <typename T>
  void operator()(std::vector<T>& items) {
    items.resize(meaning_.count());
    for (T& item : items) (*this)(item);
  }

  template <typename T>
  void operator()(std::span<const T>& items) {
    SmallVector<T, 4> read;
    for (std::size_t left = meaning_.count(); left > 0; --left) (*this)(read.push_back({}));
    if (!read.empty()) items = heap_.copy<T>(read);
  }

  void operator()(Place& place) {
    const std::size_t file = places_.number();
    if (file == 0) return;
    const std::size_t begin = places_.number();
    place = {at(files_, file - 1), Span::of(begin, begin + places_.number())};
  }

  void operator()(const Text*& text) {
    const Known* known = next_text();
    text = known != nullptr ? known->text : nullptr;
  }

  void operator()(SpecText& spec) {
    const bool heads_a_block = places_.number() != 0;
    Known* known = next_text();
    if (known == nullptr) throw DamagedCache();
    if (known->parsed == nullptr)
      known->parsed = &intern_spec(known->text->value, facts_.spec_syntax());
    spec = {known->text, known->parsed};
    spec.heads_a_block = heads_a_block;
  }

  void operator()(AnyDirective& directive) { directive = make(meaning_.number()); }

  void condition(When& when) { (*this)(when); }

  void derive(VersionDirective& directive) {
    auto version = directive.name != nullptr ? Version::parse(directive.name->value) : std::nullopt;
    if (!version) throw DamagedCache();
    directive.version = std::move(*version);
  }

  template <typename T>
  static const T& at(const std::vector<T>& items, std::size_t number) {
    if (number >= items.size()) throw DamagedCache();
    return items[number];
  }

 private:
  struct Known {
    const Text* text = nullptr;
    const ParsedSpec* parsed = nullptr;
  };

  template <std::size_t kKind = 0>
  AnyDirective make(std::size_t kind) {
    if constexpr (kKind == std::variant_size_v<AnyDirective>) {
      throw DamagedCache();
    } else {
      if (kind != kKind) return make<kKind + 1>(kind);
      auto* made =
          heap_.make<std::remove_pointer_t<std::variant_alternative_t<kKind, AnyDirective>>>();
      (*this)(*made);
      return made;
    }
  }

  Known* next_text() {
    const std::size_t number = meaning_.number();
    if (number > texts_.size() + 1) throw DamagedCache();
    if (number != 1) return number != 0 ? &texts_[number - 2] : nullptr;
    Text& text = *heap_.make<Text>(meaning_.text());
    (*this)(text.origin);
    SmallVector<Segment, 4> segments;
    for (Place copied; (*this)(copied = {}), copied;) {
      const std::size_t begin = places_.number();
      segments.push_back(
          {Span::of(begin, begin + copied.span.size()), copied.file, copied.span.begin});
    }
    if (segments.empty()) segments.push_back({});
    segments.back().is_last = true;
    text.segments = heap_.copy<Segment>(segments).data();
    return &texts_.emplace_back(Known{&text});
  }

  ByteReader meaning_;
  ByteReader places_;
  python::Heap& heap_;
  const PackageFacts& facts_;
  std::vector<const SourceFile*> files_;
  std::vector<Known> texts_;
};

bool is_of_outline(const AnyDirective& directive) {
  return std::visit(
      []<typename Kind>(const Kind*) {
        return !std::is_base_of_v<SourceDirective, Kind> && !std::is_same_v<Kind, OtherDirective>;
      },
      directive);
}

/// Writes those directives of a class that belong to the outline, or else the others.
void write_directives(Writer& writer, const EvaluatedClass& cls, bool of_outline) {
  const auto is_meant = [&](const AnyDirective& each) { return is_of_outline(each) == of_outline; };
  writer.write(std::ranges::count_if(cls.directives, is_meant));
  for (const AnyDirective& directive : cls.directives) {
    if (is_meant(directive)) writer.write(directive);
  }
}

/// The outline's part comes first, so that its bytes do not depend on the versions.
EncodedFacts digests_of(Writer& writer, const std::vector<const EvaluatedClass*>& classes) {
  EncodedFacts encoded;
  for (const EvaluatedClass* cls : classes) write_directives(writer, *cls, true);
  encoded.outline = digest_of(writer.meaning.bytes);
  for (const EvaluatedClass* cls : classes) write_directives(writer, *cls, false);
  encoded.whole = digest_of(writer.meaning.bytes);
  encoded.mentions = std::move(writer.mentions);
  return encoded;
}

}  // namespace

EncodedFacts FactEncoder::encode(const Recipe& recipe) const {
  const auto lineage = recipe.evaluated != nullptr ? recipe.evaluated->lineage()
                                                   : std::vector<const EvaluatedClass*>();
  std::vector<const EvaluatedClass*> own = lineage;
  std::erase_if(own, [&](const EvaluatedClass* cls) { return cls->module != recipe.module; });
  Writer writer;
  writer.files = {recipe.file};
  writer.reserve(recipe.file->text().size());
  writer.write(recipe.name);
  writer.write(static_cast<const Outline&>(recipe));
  writer.write(own.size());
  EncodedFacts encoded = digests_of(writer, own);

  ByteWriter out;
  out.text(writer.meaning.bytes);
  out.text(writer.places.bytes);
  out.number(writer.files.size() - 1);
  for (const SourceFile* file : std::span(writer.files).subspan(1)) out.text(file->path());
  out.number(lineage.size());
  for (const EvaluatedClass* cls : lineage) {
    if (cls->module == recipe.module) {
      out.text("");
      encoded.outline = mixed(encoded.outline, 1);
      encoded.whole = mixed(encoded.whole, 1);
      continue;
    }
    out.text(cls->module->file().path());
    out.number(std::ranges::find(cls->module->classes(), cls) - cls->module->classes().begin());
    const EncodedFacts& base =
        base_classes_.get({reinterpret_cast<const char*>(&cls), sizeof(void*)}, [&] {
          Writer of_base;
          return digests_of(of_base, {cls});
        });
    encoded.outline = mixed(encoded.outline, base.outline);
    encoded.whole = mixed(encoded.whole, base.whole);
    encoded.mentions.bytes += base.mentions.bytes;
  }
  encoded.bytes = std::move(out.bytes);
  return encoded;
}

std::unique_ptr<const DecodedFacts> decode_facts(std::string_view bytes,
                                                 std::unique_ptr<SourceFile> file,
                                                 const ModuleAt& module_at) {
  auto decoded = std::make_unique<DecodedFacts>();
  PackageFacts& facts = decoded->facts;
  facts.file = (decoded->file = std::move(file)).get();
  ByteReader in{bytes};
  Reader read(in, *decoded, module_at);
  read(facts.name);
  read(static_cast<Outline&>(facts));
  std::vector<std::vector<AnyDirective>> own;
  read(own);
  for (std::vector<AnyDirective>& directives : own) {
    std::vector<AnyDirective> others;
    read(others);
    directives.insert(directives.end(), others.begin(), others.end());
  }

  std::vector<std::span<const AnyDirective>> lineage(in.count());
  std::size_t next_own = 0;
  for (std::span<const AnyDirective>& directives : lineage) {
    const std::string_view path = in.text();
    directives = path.empty() ? Reader::at(own, next_own++)
                              : Reader::at(module_at(path).classes(), in.number())->directives;
  }
  facts.declare(lineage);
  return decoded;
}

namespace {

template <typename T>
std::string meaning_alone(const T& value) {
  Writer writer;
  writer.shares_texts = writer.writes_conditions = false;
  writer.write(value);
  return std::move(writer.meaning.bytes);
}

}  // namespace

std::vector<std::string> demands_of(const SpecText& text, bool with_versions) {
  const Spec* spec = text.spec();
  const std::string_view written = text.text->value;
  if (spec == nullptr || spec->versions.has_git_ref() || spec->has_namespace)
    return {std::string(written)};
  std::vector<std::string> demands = {spec->name};
  for (const VersionRange& range : spec->versions.ranges()) {
    if (with_versions && spec->versions.is_constrained())
      demands.push_back('@' + range.low.bytes() + ':' + range.high.bytes());
  }
  for (const VariantConstraint& variant : spec->variants)
    demands.emplace_back(written.substr(variant.span.begin, variant.span.size()));
  for (const Setting& setting : spec->settings)
    demands.push_back(setting.key + '=' + setting.value);
  if (!spec->dependencies.empty()) {
    std::string below(written.substr(std::min(written.find_first_of("^%"), written.size())));
    // In the syntax of Spack 0.x, the package's own versions may follow a compiler.
    const std::size_t start = written.size() - below.size();
    if (!with_versions && spec->version_span.begin > start)
      below.erase(spec->version_span.begin - 1 - start, spec->version_span.size() + 1);
    std::erase(below, ' ');
    demands.push_back(std::move(below));
  }
  std::erase(demands, "");
  std::ranges::sort(demands);
  return demands;
}

std::string meaning_of(const AnyDirective& directive) { return meaning_alone(directive); }
std::string meaning_of(const When& when) { return meaning_alone(when); }
std::string meaning_of(const Outline& package) { return meaning_alone(package); }

}  // namespace spacklint
