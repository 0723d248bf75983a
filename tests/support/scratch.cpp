#include "tests/support/scratch.h"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "lint/base/strings.h"
#include "lint/source/path.h"

namespace spacklint::test {
namespace {

std::string shell_word(std::string_view word) {
  return "'" + replace_all(word, "'", "'\\''") + "'";
}

}  // namespace

Scratch::Scratch() : home_(std::filesystem::temp_directory_path() / "spacklint-XXXXXX") {
  home_ = std::filesystem::canonical(::mkdtemp(home_.data()));
  std::filesystem::create_directory(path());
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(home_, ignored);
}

std::string Scratch::path(std::string_view relative) const {
  return absolute_path(join_path(home_ + "/work", relative));
}

void Scratch::write(std::string_view relative, std::string_view text) const {
  std::filesystem::create_directories(parent_path(path(relative)));
  std::ofstream(path(relative), std::ios::binary) << text;
}

std::string Scratch::read(std::string_view relative) const {
  return (std::ostringstream() << std::ifstream(path(relative), std::ios::binary).rdbuf()).str();
}

Outcome Scratch::run(const std::vector<std::string>& command) const {
  std::string line =
      "cd " + shell_word(path()) + " && XDG_CACHE_HOME=" + shell_word(home_ + "/cache");
  // Hide the user's Spack configuration, and Spack's clone of the builtin repository, from the
  // test.
  line += " SPACK_DISABLE_LOCAL_CONFIG=1 SPACK_ENV= SPACK_USER_CACHE_PATH=" +
          shell_word(home_ + "/spack");
  for (const std::string& word : command) line += " " + shell_word(word);
  // NOLINTNEXTLINE(bugprone-command-processor): each word of the line has been quoted.
  const int status = std::system((line + " </dev/null >../out 2>../err").c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read("../out"),
          read("../err")};
}

Outcome Scratch::spacklint(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), SPACKLINT_BINARY);
  return run(arguments);
}

}  // namespace spacklint::test
