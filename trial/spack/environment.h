#pragma once

#include <string>
#include <vector>

/// Which variables of the environment recipe code gets to see. A CI job's tokens are in its
/// environment, and whatever a recipe prints may end up in a report.
namespace spacklint::trial {

/// Whether a trial passes the variable on to Spack, because a build may need it for paths, the
/// locale, proxies, modules, licence servers or Slurm. `kept` has further names, or shell patterns
/// of names, that the user wants passed on.
bool is_passed_on(const std::string& name, const std::vector<std::string>& kept);

/// The names of this process's environment variables that a trial does not pass on to Spack.
std::vector<std::string> withheld_variables(const std::vector<std::string>& kept);

/// Returns `text` with the secrets that recipe code could see replaced by `***`. These are the
/// values of `kept` variables that are named like a secret, and the passwords of proxies.
std::string without_secrets(std::string text, const std::vector<std::string>& kept);

}  // namespace spacklint::trial
