#include "trial/spack/environment.h"

#include <fnmatch.h>

#include <algorithm>
#include <map>

#include "lint/base/platform.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"

namespace spacklint::trial {
namespace {

/// The shell patterns of the environment variables that are passed on to Spack. docs/trials.md
/// lists them too.
const std::vector<std::string_view>& needed_variables() {
  static const std::vector<std::string_view> kPatterns = split_words(
      // These variables name the user and the locale.
      "USER LOGNAME SHELL TERM TZ HOSTNAME LANG LANGUAGE LC_* "
      // These variables say where programs, libraries and Spack's Python are.
      "PATH LD_LIBRARY_PATH DYLD_*_PATH LIBRARY_PATH CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH "
      "PKG_CONFIG_PATH CMAKE_PREFIX_PATH ACLOCAL_PATH MANPATH SDKROOT DEVELOPER_DIR "
      "MACOSX_DEPLOYMENT_TARGET SPACK_ROOT SPACK_PYTHON PYTHONPATH PYTHONHOME PYTHONNOUSERSITE "
      "PYTHONUSERBASE VIRTUAL_ENV CONDA_PREFIX PYENV_* "
      // These variables configure access to the network.
      "*_proxy *_PROXY SSL_CERT_FILE SSL_CERT_DIR CURL_CA_BUNDLE REQUESTS_CA_BUNDLE GIT_SSL_CAINFO "
      "GIT_ALLOW_PROTOCOL "
      // These variables belong to Environment Modules, Lmod and Cray's programming environment.
      "MODULE* LOADEDMODULES _LMFILES_ __MODULES_* LMOD_* __LMOD_* _ModuleTable* BASH_ENV "
      "BASH_FUNC_module* BASH_FUNC__module* BASH_FUNC_ml* CRAY* PE_* "
      // These variables name licence files and servers.
      "*_LICENSE *_LICENSE_FILE *_LICENSE_PATH *_LICENSE_SERVER "
      // These variables describe the resources of a batch job.
      "SLURM_* OMP_NUM_THREADS *_VISIBLE_DEVICES");
  return kPatterns;
}

bool is_named_like_a_secret(std::string_view name) {
  static const Regex kSecret(
      "(?i)token|secret|passw|credential|jwt|auth|(?:^|_)(?:api)?key(?:_|$)");
  return kSecret.search(name).has_value();
}

template <typename Patterns>
bool matches_any(const std::string& name, const Patterns& patterns) {
  return std::ranges::any_of(patterns, [&](const auto& pattern) {
    return ::fnmatch(std::string(pattern).c_str(), name.c_str(), 0) == 0;
  });
}

std::map<std::string, std::string> present_variables() {
  std::map<std::string, std::string> variables;
  for (char** each = platform::environment(); *each != nullptr; ++each) {
    const std::string_view entry = *each;
    if (const std::size_t equals = entry.find('='); equals != std::string_view::npos && equals > 0)
      variables.emplace(entry.substr(0, equals), entry.substr(equals + 1));
  }
  return variables;
}

}  // namespace

bool is_passed_on(const std::string& name, const std::vector<std::string>& kept) {
  return matches_any(name, kept) ||
         (matches_any(name, needed_variables()) && !is_named_like_a_secret(name));
}

std::vector<std::string> withheld_variables(const std::vector<std::string>& kept) {
  std::vector<std::string> names;
  for (const auto& [name, value] : present_variables()) {
    if (!is_passed_on(name, kept)) names.push_back(name);
  }
  return names;
}

std::string without_secrets(std::string text, const std::vector<std::string>& kept) {
  // A value shorter than this is not masked, since it would match in many places where it is no
  // secret.
  constexpr std::size_t kShortestSecret = 4;
  static const Regex kPassword(R"(^(?:\w+://)?[^:/@]*:([^/]+)@)");
  for (const auto& [name, value] : present_variables()) {
    if (!is_passed_on(name, kept)) continue;
    const auto login = kPassword.search(value);
    const std::string_view secret = is_named_like_a_secret(name) ? std::string_view(value)
                                    : login                      ? (*login)[1]
                                                                 : "";
    if (secret.size() >= kShortestSecret) text = replace_all(text, secret, "***");
  }
  return text;
}

}  // namespace spacklint::trial
