#include "lint/repo/index.h"

#include <bit>
#include "lint/api/packages.h"
#include "lint/base/strings.h"
#include "lint/facts/default_build.h"
#include "lint/repo/offers.h"
#include "lint/repo/workspace.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

std::uint64_t answer_of(bool holds) { return holds ? 2 : 1; }

std::uint64_t answer_of(const std::vector<std::string>& names) {
  std::uint64_t digest = 1;
  for (const std::string& name : names) digest = mixed(digest, digest_of(name));
  return digest;
}

/// The digest of a file's bytes, or of the reason why it cannot be read.
std::uint64_t answer_of_reading(const FileTree& files, const std::string& path,
                                const std::string& boundary) try {
  return digest_of(files.read(path, boundary));
} catch (const ReadError& error) {
  return mixed(1, digest_of(error.what()));
}

const std::vector<std::string>& packages_in(const Offers& offers, std::string_view name) {
  static const std::vector<std::string> none;
  const auto found = offers.find(name);
  return found != offers.end() ? found->second : none;
}

}  // namespace

/// Computes the index's answers. Nothing here records a question, so a cached result depends only
/// on an answer, and not on the packages that were read to compute it.
struct Index::State {
  using Entry = FactStore::Entry;

  struct Named {
    Once<const Entry*> entry;
    Once<bool> is_virtual;
  };

  const Workspace& workspace;
  const std::vector<const Repository*> repositories;
  const bool is_complete = std::ranges::any_of(repositories, &Repository::is_builtin);
  mutable StringTable<Named> by_name{};
  mutable Once<Offers> provided{};
  mutable Once<Offers> imported{};
  mutable Once<Offers> injected{};
  mutable Once<Offers> aliased{};
  mutable Once<std::pair<std::vector<std::string>, std::uint64_t>> all_names{};
  mutable Once<std::string> setting{};
  Memo<std::vector<const DependencyDirective*>> default_lines{};

  Named& named(std::string_view name) const {
    return by_name.find_or_add(name, [] { return Named(); });
  }

  const Entry* entry_in(const Repository& repository, std::string_view name) const {
    if (!repository.has_package(name)) return nullptr;
    return &workspace.facts().at(repository, repository.recipe_path(name));
  }

  const Entry* entry(std::string_view name) const {
    return named(name).entry.get([&]() -> const Entry* {
      for (const Repository* repository : repositories) {
        if (const Entry* found = entry_in(*repository, name)) return found;
      }
      return nullptr;
    });
  }

  const Entry* builtin_entry(std::string_view name) const {
    const auto builtin = std::ranges::find_if(repositories, &Repository::is_builtin);
    return builtin != repositories.end() ? entry_in(**builtin, name) : nullptr;
  }

  const Offers& offers(Once<Offers>& kept, std::string_view Summary::*list,
                       std::uint8_t mark) const {
    return kept.get(
        [&] { return find_offers(workspace.facts(), repositories, list, mark, workspace.jobs()); });
  }

  const Offers& providers() const { return offers(provided, &Summary::provides, kMayProvide); }

  const std::vector<std::string>& importers_of(std::string_view path) const {
    return packages_in(offers(imported, &Summary::imports, 0), path);
  }

  const std::vector<std::string>& known_as(std::string_view alias) const {
    return packages_in(offers(aliased, &Summary::aliases, kMayHaveAlias), alias);
  }

  bool injects_global(std::string_view name) const {
    return offers(injected, &Summary::module_members, kMayInject).contains(name);
  }

  bool is_virtual(std::string_view name) const {
    return named(name).is_virtual.get([&] {
      if (const Entry* own = entry(name)) return own->summary().is_virtual;
      // First try the providers that Spack's defaults name, since one provider settles the
      // question. The check of a single recipe then seldom has to scan all the others.
      const auto provides_it = [&](std::string_view candidate) {
        const Entry* found = entry(candidate);
        return found != nullptr && contains(NameList::names_in(found->summary().provides), name);
      };
      return std::ranges::any_of(api::preferred_providers(name), provides_it) ||
             providers().contains(name);
    });
  }

  const std::pair<std::vector<std::string>, std::uint64_t>& names() const {
    return all_names.get([&] {
      std::vector<std::string> all;
      for (const Repository* repository : repositories) {
        for (const std::string& folder : repository->folders())
          all.push_back(repository->package_name(folder));
      }
      for (const auto& [name, packages] : providers()) all.push_back(name);
      sort_unique(all);
      const std::uint64_t digest = answer_of(all);
      return std::pair(std::move(all), digest);
    });
  }

  /// The innermost of the repositories that holds `path`, or null.
  const Repository* repository_holding(std::string_view path) const {
    const Repository* found = nullptr;
    for (const Repository* each : repositories) {
      if (is_within(path, each->root()) &&
          (found == nullptr || each->root().size() > found->root().size()))
        found = each;
    }
    return found;
  }

  std::vector<DirectoryEntry> list(const std::string& directory) const {
    const Repository* holder = repository_holding(directory);
    return holder != nullptr ? holder->files().list(directory) : workspace.files().list(directory);
  }

  /// Shortens a path for a recorded question, by making it relative to the first repository's root
  /// if it lies there.
  std::string shortened(const std::string& path) const {
    if (repositories.empty() || !is_within(path, repositories[0]->root())) return path;
    return '.' + path.substr(repositories[0]->root().size());
  }

  std::string in_full(std::string_view path) const {
    if (!path.starts_with('.') || repositories.empty()) return std::string(path);
    return repositories[0]->root() + std::string(path.substr(1));
  }

  static std::uint64_t digest_in(const Entry* found, std::uint64_t Summary::*part) {
    return found != nullptr ? found->summary().*part : 1;
  }

  /// The digest of the current answer to a question, or 0 if the answer cannot be determined.
  std::uint64_t answer(Question question, std::string_view subject) const {
    switch (question) {
      case Question::Existence:
        return answer_of(entry(subject) != nullptr);
      case Question::Virtuality:
        return answer_of(is_virtual(subject));
      case Question::Outline:
        return digest_in(entry(subject), &Summary::outline);
      case Question::Facts:
        return digest_in(entry(subject), &Summary::facts);
      case Question::Code:
        return digest_in(entry(subject), &Summary::code);
      case Question::Range:
        return digest_in(entry(ByteReader{subject}.text()), &Summary::facts);
      case Question::Providers:
        return answer_of(packages_in(providers(), subject));
      case Question::Names:
        return names().second;
      case Question::Importers:
        return answer_of(importers_of(in_full(subject)));
      case Question::InjectedGlobal:
        return answer_of(injects_global(subject));
      case Question::Alias:
        return answer_of(known_as(subject));
      case Question::BuiltinFacts:
        return digest_in(builtin_entry(subject), &Summary::facts);
      case Question::CodeAt:
      case Question::TextAt:
        return answer_for_file(question, in_full(subject));
      case Question::KindAt:
        return static_cast<unsigned>(workspace.files().kind(in_full(subject))) + 1;
      case Question::ListingAt:
        return digest_of(encode_listing(list(in_full(subject))));
      case Question::BytesAt:
        const std::size_t end = subject.find('\0');
        return answer_of_reading(workspace.files(), in_full(subject.substr(0, end)),
                                 in_full(subject.substr(end + 1)));
    }
    return 0;
  }

  std::uint64_t answer_for_file(Question question, const std::string& path) const {
    const Repository* holder = repository_holding(path);
    if (holder == nullptr) return 0;
    return question == Question::TextAt ? holder->files().look_at(path).digest
                                        : workspace.facts().at(*holder, path).summary().code;
  }

  bool declares_version_in(std::string_view name, const VersionRange& range) const {
    const Entry* found = entry(name);
    return found != nullptr && found->facts().has_version_in(range);
  }

  /// Whether a recorded `Range` question still has the yes or no that its subject holds. This is
  /// needed only if the digest of the package's facts has changed.
  bool has_same_verdict(ByteReader subject) const {
    const std::string_view name = subject.text();
    const VersionRange range{VersionKey(subject.text()), VersionKey(subject.text())};
    return declares_version_in(name, range) == (subject.number() != 0);
  }
};

Index::Index(const Workspace& workspace, std::vector<const Repository*> repositories)
    : state_(new State{workspace, std::move(repositories)}) {}

Index::~Index() = default;

const std::vector<const Repository*>& Index::repositories() const { return state_->repositories; }

bool Index::is_complete() const { return state_->is_complete; }

const std::string& Index::setting() const {
  return state_->setting.get([&] {
    std::string all;
    for (const Repository* each : repositories())
      all.append(state_->workspace.loader().setting_of(*each)).push_back('\n');
    return all;
  });
}

void Index::note(Question question, std::string_view subject) const {
  if (reads_ != nullptr)
    reads_->note(question, subject, [&] { return state_->answer(question, subject); });
}

bool Index::confirms(std::string_view basis) const {
  for (ByteReader in{basis}; !in.rest.empty();) {
    const std::string_view subject = in.text();
    const std::uint64_t questions = in.number();
    std::uint64_t digest = 0;
    for (std::uint64_t left = questions; left != 0; left &= left - 1) {
      const auto question = static_cast<Question>(std::countr_zero(left));
      digest += Reads::share_of(question, state_->answer(question, subject));
    }
    const bool is_range = questions == 1U << static_cast<unsigned>(Question::Range);
    if (in.digest() != digest && !(is_range && state_->has_same_verdict({subject}))) return false;
  }
  return true;
}

const Summary* Index::summary(std::string_view name) const {
  const State::Entry* entry = state_->entry(name);
  return entry != nullptr ? &entry->summary() : nullptr;
}

const Outline* Index::outline(std::string_view name) const {
  note(Question::Outline, name);
  const State::Entry* entry = state_->entry(name);
  return entry != nullptr ? &entry->facts() : nullptr;
}

const PackageFacts* Index::facts(std::string_view name) const {
  note(Question::Facts, name);
  const State::Entry* entry = state_->entry(name);
  return entry != nullptr ? &entry->facts() : nullptr;
}

const Recipe* Index::recipe(std::string_view name) const {
  note(Question::Code, name);
  const State::Entry* entry = state_->entry(name);
  return entry != nullptr ? &state_->workspace.load(entry->repository, entry->path) : nullptr;
}

const PackageFacts* Index::builtin_facts(std::string_view name) const {
  note(Question::BuiltinFacts, name);
  const State::Entry* entry = state_->builtin_entry(name);
  return entry != nullptr ? &entry->facts() : nullptr;
}

const Repository* Index::origin_of(std::string_view name) const {
  SPACKLINT_ASSERT(reads_ == nullptr);
  const State::Entry* entry = state_->entry(name);
  return entry != nullptr ? &entry->repository : nullptr;
}

const PackageFacts* Index::facts_in(std::string_view name_space, std::string_view name) const {
  SPACKLINT_ASSERT(reads_ == nullptr);
  const auto found = std::ranges::find(state_->repositories, name_space, &Repository::name_space);
  if (name_space.empty() || found == state_->repositories.end()) return nullptr;
  const State::Entry* entry = state_->entry_in(**found, name);
  return entry != nullptr ? &entry->facts() : nullptr;
}

bool Index::declares_version_in(std::string_view name, const VersionRange& range) const {
  const bool verdict = state_->declares_version_in(name, range);
  if (reads_ == nullptr) return verdict;
  ByteWriter subject;
  subject.text(name);
  subject.text(range.low.bytes());
  subject.text(range.high.bytes());
  subject.number(verdict ? 1 : 0);
  note(Question::Range, subject.bytes);
  return verdict;
}

const std::vector<const DependencyDirective*>& Index::default_dependencies(
    std::string_view name, const Spec* request) const {
  const Outline& package = *outline(name);
  return state_->default_lines.get(request_key(request).append(name), [&] {
    return spacklint::default_dependencies(package, request);
  });
}

bool Index::has_recipe(std::string_view name) const {
  note(Question::Existence, name);
  return state_->entry(name) != nullptr;
}

bool Index::is_virtual(std::string_view name) const {
  note(Question::Virtuality, name);
  return state_->is_virtual(name);
}

const std::vector<std::string>& Index::providers(std::string_view name) const {
  note(Question::Providers, name);
  return packages_in(state_->providers(), name);
}

std::vector<std::string_view> Index::providers_by_preference(std::string_view name) const {
  const std::vector<std::string>& sorted = providers(name);
  std::vector<std::string_view> all(sorted.begin(), sorted.end());
  const auto preferred = api::preferred_providers(name);
  std::ranges::stable_sort(
      all, {}, [&](std::string_view provider) { return std::ranges::find(preferred, provider); });
  return all;
}

const std::vector<std::string>& Index::packages_known_as(std::string_view alias) const {
  note(Question::Alias, alias);
  return state_->known_as(alias);
}

const std::vector<std::string>& Index::names() const {
  note(Question::Names, "");
  return state_->names().first;
}

std::vector<const Recipe*> Index::importers(const Recipe& recipe) const {
  std::vector<const Recipe*> found;
  if (recipe.module == nullptr) return found;
  note(Question::Importers, state_->shortened(recipe.file->path()));
  for (const std::string& name : state_->importers_of(recipe.file->path())) {
    const Recipe* other = this->recipe(name);
    if (other->module != nullptr) found.push_back(other);
  }
  return found;
}

bool Index::injects_global(std::string_view name) const {
  note(Question::InjectedGlobal, name);
  return state_->injects_global(name);
}

void Index::note_code_at(const std::string& path) const {
  note(Question::CodeAt, state_->shortened(path));
}

void Index::note_text_at(const std::string& path) const {
  note(Question::TextAt, state_->shortened(path));
}

// Each access to a file is recorded with the result that it got, because a second access might get
// a different one.

FileKind Index::kind(const std::string& path) const {
  const FileKind found = state_->workspace.files().kind(path);
  if (reads_ != nullptr)
    reads_->note(Question::KindAt, state_->shortened(path),
                 [&] { return static_cast<unsigned>(found) + 1; });
  return found;
}

std::vector<DirectoryEntry> Index::list(const std::string& directory) const {
  std::vector<DirectoryEntry> entries = state_->list(directory);
  if (reads_ != nullptr)
    reads_->note(Question::ListingAt, state_->shortened(directory),
                 [&] { return digest_of(encode_listing(entries)); });
  return entries;
}

std::string Index::read(const std::string& path, const std::string& boundary) const {
  const std::string subject = state_->shortened(path) + '\0' + state_->shortened(boundary);
  try {
    std::string text = state_->workspace.files().read(path, boundary);
    if (reads_ != nullptr)
      reads_->note(Question::BytesAt, subject, [&] { return digest_of(text); });
    return text;
  } catch (const ReadError&) {
    note(Question::BytesAt, subject);
    throw;
  }
}

}  // namespace spacklint
