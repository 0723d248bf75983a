#include "driver/scope_externals.h"

#include <fmt/format.h>

#include "lint/base/regex.h"
#include "lint/base/strings.h"

namespace spacklint {

std::vector<ScopeExternal> scope_externals(const FileTree& files, const Discovery& checkout,
                                           const std::string& boundary) {
  // Regular expressions spare the parsing of every YAML file in the checkout.
  static const Regex kSection(R"((?m)^['"]?packages['"]?:)");
  static const Regex kExternal(R"((?m)^[^#\n]*\bspec['"]?:\s*['"]?([\w-]+)\s*@=?([\w.-]+))");
  std::vector<ScopeExternal> externals;
  for (const std::string& path : checkout.yaml_files) {
    try {
      const std::string bytes = files.read(path, boundary);
      const std::string_view text = without_byte_order_mark(bytes);
      if (!kSection.search(text)) continue;
      for (const Regex::Groups& match : kExternal.search_all(text)) {
        if (std::optional<Version> version = Version::parse(match[2]))
          externals.push_back({path, std::string(match[1]), std::move(*version)});
      }
    } catch (const ReadError&) {
      // A file that cannot be read is reported when it is checked itself.
    }
  }
  return externals;
}

bool may_rely_on(const config::Configuration& configuration, const ScopeExternal& external,
                 const Index& index) {
  if (configuration.reads_any({&external.path, 1}) ||
      configuration.is_sealed({"packages", external.package, "externals"}))
    return false;
  const auto names_it = [&](const config::Configuration::Layer& layer) {
    const std::string_view text = layer.file->source.text();
    return contains(text, external.package) &&
           contains(text, fmt::format("@{}", external.version.text()));
  };
  if (std::ranges::none_of(configuration.layers(), names_it)) return false;
  const PackageFacts* recipe = index.facts(external.package);
  return recipe != nullptr && std::ranges::none_of(recipe->versions, [&](const auto* declared) {
           return declared->version == external.version;
         });
}

}  // namespace spacklint
