#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "trial/run/task.h"

namespace spacklint::trial {

/// The Spack to drive, and what it is given.
struct SpackOptions {
  /// The `spack` program, or the folder that it is installed in. If this is empty, Spack is looked
  /// for in `SPACK_ROOT`, and then on `PATH`.
  std::string spack;
  /// Configuration scopes, lowest in priority first.
  std::vector<std::string> scopes;
  std::vector<std::string> mirrors;
  bool mirror_only = false;
  /// Further variables of the environment to pass on, by name or by shell pattern.
  std::vector<std::string> kept_variables;
};

/// A repository as Spack is told of it.
struct SpackRepository {
  std::string name_space;
  std::string root;
  std::string packages_directory;
};

/// What driver.py, which runs inside Spack, is asked to do in one task.
struct Request {
  enum class Action : std::uint8_t { Probe, Solve, SolveTogether, Build };
  Action action = Action::Probe;
  std::vector<std::string> specs;
  bool tests = false;
};

/// Where a sandbox keeps things.
struct SandboxFolders {
  /// The folder for the packages that were built. It is kept between runs, and belongs to one
  /// Spack.
  std::string store;
  /// The folder for Spack's indexes and cached solves. It is kept between runs, and belongs to one
  /// Spack and one checkout.
  std::string cache;
  /// The folder for the configuration and the tasks of this sandbox alone.
  std::string work;
};

/// The absolute path of the `spack` program. Throws Error, with advice, if there is none.
std::string find_spack(const std::string& given);

/// A Spack that sees only the given repositories and scopes, and writes only to the given folders.
class Sandbox {
 public:
  struct Tuning {
    /// Turns on Spack's concretization cache. Use it only for runs that build nothing, since a
    /// cached solve may hold the hashes of older recipes.
    bool remember_solves = false;
    /// The number of parallel jobs for each build. If it is unset, Spack chooses.
    std::optional<unsigned> build_jobs;
  };

  /// `options.spack` must be the path that `find_spack` returned. The first repository has the
  /// highest priority. Throws Error if that Spack does not start, or is too old.
  Sandbox(SpackOptions options, std::vector<SpackRepository> repositories, SandboxFolders folders,
          Tuning tuning);

  /// The version that Spack reported, such as "1.1.0".
  const std::string& spack_version() const { return version_; }
  const std::vector<SpackRepository>& repositories() const { return repositories_; }
  const SandboxFolders& folders() const { return folders_; }

  /// Writes out a task, in a folder called `name`. Its log goes there too, unless `log` is given.
  Task prepare(const std::string& name, const Request& request, const std::string& log = "") const;

 private:
  void write_scopes(const Tuning& tuning) const;
  Task prepare_command(const std::string& name, const std::vector<std::string>& arguments,
                       const std::string& log) const;
  void ask_version();

  SpackOptions options_;
  std::vector<SpackRepository> repositories_;
  SandboxFolders folders_;
  std::string version_;
  int major_ = 0;
  int minor_ = 0;
};

}  // namespace spacklint::trial
