#include "lint/repo/fact_store.h"

#include <fmt/format.h>

#include "lint/recipe/aliases.h"
#include "lint/repo/marks.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

NameList imported_files(const Module& importer) {
  NameList paths;
  std::vector<const Module*> modules = {&importer};
  for (std::size_t i = 0; i < modules.size(); ++i) {
    for (const Module* imported : modules[i]->imports()) {
      if (contains(modules, imported)) continue;
      modules.push_back(imported);
      if (!is_standard_file(imported->file())) paths.add(imported->file().path());
    }
  }
  return paths;
}

std::string encode_summary(const Loader::Draft& draft, const EncodedFacts& encoded) {
  const Recipe& recipe = draft.recipe;
  NameList provides;
  for (const std::string_view name : recipe.provided_names()) provides.add(name);
  if (!recipe.knows(kProvides)) {
    for (const std::string_view name : seemingly_provided(recipe.file->text())) provides.add(name);
  }
  ByteWriter out;
  for (const std::uint64_t digest : {draft.code, encoded.outline, encoded.whole})
    out.digest(digest);
  out.number(recipe.is_virtual ? 1 : 0);
  out.number(recipe.knows(kVariants) ? 1 : 0);
  NameList variants;
  for (const std::string_view name : recipe.variant_names()) variants.add(name);
  out.text(variants.bytes);
  out.text(provides.bytes);
  out.text(recipe.module != nullptr ? imported_files(*recipe.module).bytes : "");
  out.text(recipe.exports.module_members.bytes);
  out.text(encoded.mentions.bytes);
  out.text(aliases_of(recipe).bytes);
  return std::move(out.bytes);
}

Summary decode_summary(ByteReader in) {
  return {in.digest(), in.digest(), in.digest(), in.number() != 0, in.number() != 0, in.text(),
          in.text(),   in.text(),   in.text(),   in.text(),        in.text()};
}

}  // namespace

const FactStore::Tables& FactStore::tables_of(const Repository& repository) const {
  static const Tables none;
  if (store_.store == nullptr || repository.is_stand_in()) return none;
  return tables_.get(repository.root(), [&] {
    const std::string& setting = loader_.setting_of(repository);
    return Tables{{store_, "summaries " + setting}, {store_, "facts " + setting}};
  });
}

const FactStore::Entry& FactStore::at(const Repository& repository, const std::string& path) const {
  return entries_.find_or_add(path, [&] { return Entry(*this, repository, path); });
}

const std::pair<std::string, std::string>& FactStore::Entry::evaluated() const {
  return evaluated_.get([&] {
    Loader::Draft draft = owner_.loader_.draft(repository, path);
    EncodedFacts encoded = owner_.encoder_.encode(draft.recipe);
    std::string summary = encode_summary(draft, encoded);
    const Tables& tables = owner_.tables_of(repository);
    if (draft.code != 0 && tables.facts.updates()) {
      ByteWriter out;
      out.digest(draft.code);
      tables.summaries.put(repository.files().key_of(path), summary);
      tables.facts.put(repository.files().key_of(path), out.bytes + encoded.bytes);
    }
    if (owner_.take_) owner_.take_(*this, std::move(draft));
    encoded.bytes.shrink_to_fit();
    return std::pair(std::move(summary), std::move(encoded.bytes));
  });
}

const Summary& FactStore::Entry::summary() const {
  return summary_.get([&] {
    const auto stored = owner_.tables_of(repository)
                            .summaries.read(repository.files().key_of(path), [](ByteReader& in) {
                              return std::optional(decode_summary(in));
                            });
    if (stored && stored->code == owner_.loader_.stored_code(repository, path)) return *stored;
    return decode_summary({evaluated().first});
  });
}

std::unique_ptr<const DecodedFacts> FactStore::Entry::decode(std::string_view bytes) const {
  const auto read = [this] {
    RepositoryFiles::Content content = repository.files().read(path);
    // The facts' byte offsets would be wrong if the file had changed since its digest was taken.
    if (content.digest != repository.files().look_at(path).digest)
      throw Error(
          fmt::format("{} changed while it was being read; run again", relative_path(path)));
    return std::move(content.text);
  };
  return decode_facts(
      bytes, std::make_unique<SourceFile>(path, read),
      [&](std::string_view other) -> const Module& { return owner_.loader_.module_at(other); });
}

const PackageFacts& FactStore::Entry::facts() const {
  const auto& decoded = facts_.get([&] {
    const std::uint64_t code = summary().code;
    auto stored = owner_.tables_of(repository)
                      .facts.read(repository.files().key_of(path), [&](ByteReader& in) {
                        return in.digest() == code ? decode(in.rest) : nullptr;
                      });
    return stored != nullptr ? std::move(stored) : decode(evaluated().second);
  });
  return decoded->facts;
}

}  // namespace spacklint
