#include "trial/spack/sandbox.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "lint/base/error.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/source/atomic_write.h"
#include "lint/source/path.h"
#include "trial/run/interrupt.h"
#include "trial/run/local.h"

namespace spacklint::trial {
namespace {

namespace fs = std::filesystem;
using OrderedJson = nlohmann::ordered_json;

constexpr std::string_view kDriver =
#include "driver.py.inc"
#include "trial/spack/environment.h"
    ;

std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_program(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0;
}

/// Writes one section of Spack's configuration to `scope` as JSON, which is valid YAML. A key that
/// ends in a colon replaces what lower scopes say, instead of merging with it.
void write_section(const std::string& scope, std::string_view key, const OrderedJson& value) {
  fs::create_directories(scope);
  write_atomically(fmt::format("{}/{}.yaml", scope, split(key, ':').front()),
                   OrderedJson{{key, value}}.dump(2) + "\n");
}

std::string_view name_of(Request::Action action) {
  constexpr std::string_view kNames[] = {"probe", "solve", "solve-together", "build"};
  return kNames[static_cast<std::size_t>(action)];
}

}  // namespace

std::string find_spack(const std::string& given) {
  const std::string root = given.empty() ? environment_value("SPACK_ROOT") : given;
  if (!root.empty()) {
    for (const std::string& candidate : {root, root + "/bin/spack"}) {
      if (is_program(candidate)) return absolute_path(candidate);
    }
    throw Error(fmt::format("{} {} is neither the spack program nor a folder with bin/spack",
                            given.empty() ? "SPACK_ROOT" : "--spack", root));
  }
  const std::string path = environment_value("PATH");
  for (const std::string_view folder : split(path, ':')) {
    // Skip relative entries of PATH, which would let the checkout choose the program.
    std::string candidate = join_path(folder, "spack");
    if (folder.starts_with('/') && is_program(candidate)) return candidate;
  }
  throw Error("trials need Spack: pass --spack PATH, set SPACK_ROOT, or put spack on PATH");
}

Sandbox::Sandbox(SpackOptions options, std::vector<SpackRepository> repositories,
                 SandboxFolders folders, Tuning tuning)
    : options_(std::move(options)),
      repositories_(std::move(repositories)),
      folders_(std::move(folders)) {
  for (const std::string& folder :
       {folders_.store + "/locks", folders_.cache, folders_.work + "/detected"}) {
    fs::create_directories(folder);
  }
  write_atomically(folders_.work + "/driver.py", kDriver);
  // Write the scopes first, so that even `spack --version` has no way to the network. They are
  // written again once the version is known.
  write_scopes(tuning);
  ask_version();
  write_scopes(tuning);
}

void Sandbox::write_scopes(const Tuning& tuning) const {
  // These defaults lie below the user's scopes, which may override them.
  const std::string below = folders_.work + "/defaults";
  const OrderedJson none = OrderedJson::object();
  write_section(below, "bootstrap", {{"enable", false}});
  write_section(below, "mirrors:", none);
  if (major_ > 0) write_section(below, "repos:", none);
  if (tuning.build_jobs) write_section(below, "config", {{"build_jobs", *tuning.build_jobs}});

  // These settings lie above the user's scopes, which cannot override them. `$tempdir` differs for
  // each task.
  const std::string above = folders_.work + "/forced";
  write_section(above, "bootstrap", {{"root", folders_.store + "/bootstrap"}});
  write_section(above, "modules", {{"default", {{"enable:", OrderedJson::array()}}}});
  write_section(above, "config",
                {{"install_tree:", {{"root", folders_.store + "/opt"}}},
                 {"build_stage:", {"$tempdir/stage"}},
                 {"test_stage", "$tempdir/test"},
                 {"source_cache", "$tempdir/sources"},
                 {"misc_cache", folders_.cache + "/index"},
                 {"license_dir", folders_.store + "/licenses"},
                 {"checksum", true},
                 {"locks", true}});
  OrderedJson concretizer = {{"reuse", false}};
  if (std::pair(major_, minor_) >= std::pair(1, 1)) {
    concretizer["concretization_cache"] = {{"enable", tuning.remember_solves},
                                           {"url", folders_.cache + "/solves"}};
  }
  write_section(above, "concretizer", concretizer);

  OrderedJson mirrors = none;
  for (const std::string& url : options_.mirrors) {
    mirrors[fmt::format("spacklint-{}", mirrors.size() + 1)] = {
        {"url", contains(url, "://") ? url : absolute_path(url)}, {"binary", false}};
  }
  write_section(above, "mirrors", mirrors);

  OrderedJson repos = major_ > 0 ? none : OrderedJson::array();
  bool has_builtin = false;
  for (const SpackRepository& repository : repositories_) {
    has_builtin |= repository.name_space == "builtin";
    if (major_ > 0) {
      repos.emplace(repository.name_space, repository.root);
    } else {
      repos.push_back(repository.root);
    }
  }
  write_section(above, has_builtin ? "repos:" : "repos", repos);
}

void Sandbox::ask_version() {
  const Task task = prepare_command("version", {"--version"}, "");
  Progress silent;
  run_locally({&task, 1}, 1, std::chrono::minutes(5), silent, [](std::size_t, const Ending&) {});
  if (interrupted()) return;
  const std::string output = read_tail(task.log, 4096);
  const auto match = Regex(R"((?m)^(\d{1,4})\.(\d{1,4})\.\S+)").search(output);
  if (!match) {
    throw Error(fmt::format("{} does not run as Spack:\n{}", options_.spack, trim(output)));
  }
  version_ = (*match)[0];
  major_ = std::stoi(std::string((*match)[1]));
  minor_ = std::stoi(std::string((*match)[2]));
  if (major_ == 0 && minor_ < 23) {
    throw Error(fmt::format("{} is Spack {}; trials need 0.23 or later", options_.spack, version_));
  }
}

Task Sandbox::prepare_command(const std::string& name, const std::vector<std::string>& arguments,
                              const std::string& log) const {
  const std::string folder = join_path(folders_.work, name);
  Task task{folder, log.empty() ? folder + "/spack.log" : log};
  fs::create_directories(task.folder + "/home");
  fs::create_directories(task.folder + "/tmp");

  std::vector<std::string> command = {options_.spack, "-C", folders_.work + "/defaults"};
  for (const std::string& scope : options_.scopes) {
    command.insert(command.end(), {"-C", absolute_path(scope)});
  }
  command.insert(command.end(), {"-C", folders_.work + "/forced"});
  command.insert(command.end(), arguments.begin(), arguments.end());

  std::vector<std::pair<std::string, std::string>> variables = {
      {"HOME", task.folder + "/home"},
      {"TMPDIR", task.folder + "/tmp"},
      {"SPACK_USER_CACHE_PATH", folders_.cache},
      // Give Spack a user scope of our own. It writes the compilers that it detects there, and
      // would write them into its own tree if that scope were disabled.
      {"SPACK_USER_CONFIG_PATH", folders_.work + "/detected"},
      {"SPACK_SYSTEM_CONFIG_PATH", folders_.work + "/none"},
      {"SPACK_COLOR", "never"},
      {"PYTHONPYCACHEPREFIX", folders_.store + "/bytecode"},
      {"PYTHONUNBUFFERED", "1"}};
  if (options_.mirror_only) variables.emplace_back("GIT_ALLOW_PROTOCOL", "file");

  std::string script = fmt::format(
      "exec </dev/null >{} 2>&1\n"
      "cd {} || exit\n"
      ": >events.jsonl\n"
      "# A clingo from `pip install --user` must still be found.\n"
      "export PYTHONUSERBASE=\"${{PYTHONUSERBASE:-$HOME/.local}}\"\n"
      "unset SPACK_ENV SPACK_DISABLE_LOCAL_CONFIG\n",
      shell_line({task.log}), shell_line({task.folder}));
  // Remove the withheld variables with `env -u`, which also takes names that a shell cannot unset.
  // This way the script holds none of the user's values, and the variables that Slurm adds on a
  // node pass through.
  std::vector<std::string> launch = {"env"};
  for (const std::string& name : withheld_variables(options_.kept_variables))
    launch.insert(launch.end(), {"-u", name});
  for (const auto& [variable, value] : variables)
    launch.push_back(fmt::format("{}={}", variable, value));
  // Start Spack through `sh`, since `env` would take a program path with an equals sign for one
  // more variable.
  launch.insert(launch.end(), {"/bin/sh", "-c", R"(exec "$0" "$@")"});
  launch.insert(launch.end(), command.begin(), command.end());
  write_atomically(task.script(), fmt::format("{}exec {}\n", script, shell_line(launch)));
  return task;
}

Task Sandbox::prepare(const std::string& name, const Request& request,
                      const std::string& log) const {
  const std::string request_file = fmt::format("{}/{}/request.json", folders_.work, name);
  Task task = prepare_command(name, {"python", folders_.work + "/driver.py", request_file}, log);
  OrderedJson roots = OrderedJson::array();
  for (const SpackRepository& repository : repositories_) roots.push_back(repository.root);
  const OrderedJson json = {{"action", name_of(request.action)},
                            {"specs", request.specs},
                            {"tests", request.tests},
                            {"mirror_only", options_.mirror_only},
                            {"spack_major", major_},
                            {"repositories", roots},
                            {"events", task.events()},
                            {"locks", folders_.store + "/locks"}};
  write_atomically(request_file, json.dump(2) + "\n");
  return task;
}

}  // namespace spacklint::trial
