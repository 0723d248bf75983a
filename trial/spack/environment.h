#pragma once

#include <string>
#include <vector>

/// Which variables of the environment recipe code gets to see. A CI job's tokens are in its
/// environment, and whatever a recipe prints may end up in a report.
namespace spacklint::trial {

/// Whether a build may need the variable: for paths, the locale, proxies, modules, licence servers
/// or Slurm. `kept` are further names, or shell patterns of names, that the user passes on.
bool is_passed_on(const std::string& name, const std::vector<std::string>& kept);

/// The names of this process's variables that are not passed on.
std::vector<std::string> withheld_variables(const std::vector<std::string>& kept);

/// `text` without the secrets that recipe code was given all the same: the values of those `kept`
/// variables that are named like one, and the passwords of proxies.
std::string without_secrets(std::string text, const std::vector<std::string>& kept);

}  // namespace spacklint::trial
