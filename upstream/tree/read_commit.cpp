#include <fmt/format.h>

#include <fstream>

#include "fetchcheck/sources/unpack.h"
#include "lint/base/limits.h"
#include "lint/base/process.h"
#include "lint/base/strings.h"
#include "lint/source/temporary_folder.h"
#include "upstream/tree/read_tree.h"

namespace spacklint::upstream {
namespace {

/// The limit on git's running time, since a small pack can describe huge objects.
constexpr std::chrono::minutes kIndexingTime{10};
/// The limit on the size of each of git's allocations, since a small pack can describe huge
/// objects.
constexpr const char* kLargestObject = "1g";
constexpr std::size_t kIdBytes = 20;

/// A git command that runs in our temporary repository. It ignores the user's configuration, and
/// the variables that git sets for a hook.
Invocation git_in(const std::string& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "git");
  Invocation git{std::move(arguments),
                 folder,
                 {{"GIT_DIR", "."},
                  {"GIT_CONFIG_NOSYSTEM", "1"},
                  {"GIT_CONFIG_GLOBAL", "/dev/null"},
                  {"GIT_ALLOC_LIMIT", kLargestObject}}};
  for (const char* name : {"GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_DEFAULT_HASH",
                           "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES"})
    git.environment[name] = std::nullopt;
  return git;
}

/// Walks a commit's trees object by object, so that the limits are checked as it goes and not after
/// a full listing.
class CommitReader {
 public:
  CommitReader(const std::string& folder, TreeBuilder& builder)
      : sizes_(git_in(folder, {"cat-file", "--batch-check"})),
        contents_(git_in(folder, {"cat-file", "--batch"})),
        builder_(builder) {}

  /// Adds the entries of a git tree object. Each is a mode, a space, a name, a zero byte and an id.
  void add_tree(const std::string& tree_id, const std::string& prefix) {
    const std::string tree = content_of(tree_id);
    for (std::string_view rest = tree; !rest.empty();) {
      const std::size_t space = rest.find(' ');
      const std::size_t end = rest.find('\0');
      if (space >= end || end == std::string_view::npos || rest.size() - end <= kIdBytes)
        throw fetch::UnpackError("a tree in it is damaged");
      const std::string_view mode = rest.substr(0, space);
      const std::string_view name = rest.substr(space + 1, end - space - 1);
      if (is_one_of(name, {"", ".", ".."}) || contains(name, "/"))
        throw fetch::UnpackError(fmt::format("the name {} in it leads out of its folder", name));
      std::string id;
      for (const unsigned char byte : rest.substr(end + 1, kIdBytes))
        id += fmt::format("{:02x}", byte);
      add_entry(mode, prefix + std::string(name), id);
      rest.remove_prefix(end + 1 + kIdBytes);
    }
  }

 private:
  void add_entry(std::string_view mode, const std::string& path, const std::string& id) {
    if (mode == "120000") return builder_.add_link(path, content_of(id));
    if (mode.starts_with("100"))
      return builder_.add_file(path, ask(sizes_, id), [&] { return content_of(id); });
    builder_.add_folder(path);
    // Mode 40000 is a folder. Any other entry here is a submodule, whose commit is in another
    // repository.
    if (mode.ends_with("40000")) add_tree(id, path + '/');
  }

  /// Asks `git cat-file` for an object, and returns the size that the reply's header gives.
  static std::uint64_t ask(Coprocess& git, const std::string& id) {
    git.write(id + '\n');
    const std::string header = git.read_line();
    const std::vector<std::string_view> fields = split_words(header);
    if (fields.size() != 3) throw fetch::UnpackError("the remote sent other objects than its own");
    return std::stoull(std::string(fields[2]));
  }

  std::string content_of(const std::string& id) {
    const std::uint64_t size = ask(contents_, id);
    if (size > limits::kSourceFileBytes)
      throw fetch::UnpackError(
          fmt::format("an object in it has more than {} MiB", limits::kSourceFileBytes >> 20));
    std::string content = contents_.read(size);
    contents_.read_line();
    return content;
  }

  Coprocess sizes_;
  Coprocess contents_;
  TreeBuilder& builder_;
};

}  // namespace

SourceTree read_commit(const std::string& path, const std::string& commit, Paths asked) try {
  const TemporaryFolder folder("spacklint-git");
  const auto run = [&](std::vector<std::string> arguments) {
    const ProcessResult result =
        run_process(git_in(folder.path(), std::move(arguments)), kIndexingTime);
    if (result.timed_out) throw fetch::UnpackError("git took too long to unpack it");
    if (result.status != 0)
      throw fetch::UnpackError(fmt::format("git refuses it ({})", trim(result.err)));
  };
  run({"init", "--quiet", "--bare", "--template="});
  const std::string pack = "objects/pack/commit.pack";
  std::ofstream(folder.path() + '/' + pack, std::ios::binary)
      << std::ifstream(path, std::ios::binary).rdbuf();
  run({"index-pack", pack});
  TreeBuilder builder(std::move(asked));
  CommitReader(folder.path(), builder).add_tree(commit + "^{tree}", "");
  return std::move(builder).finish(false);
} catch (const Error& error) {
  throw fetch::UnpackError(error.what());
}

}  // namespace spacklint::upstream
