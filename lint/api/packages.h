#pragma once

#include <span>
#include <string_view>
#include <vector>

/// The lists of package names: `defaults.table`, which is generated, and `packages.table`.
namespace spacklint::api {

/// The words of one row of the package tables, without the leading word that gives the row's kind.
/// The first of them names a package or a virtual.
using PackageRow = std::vector<std::string_view>;

/// The rows of one kind, sorted by their first words.
const std::vector<PackageRow>& package_rows(std::string_view kind);

bool is_listed_as(std::string_view kind, std::string_view package);

/// The providers that Spack tries first for a virtual, in that order.
std::span<const std::string_view> preferred_providers(std::string_view name);

}  // namespace spacklint::api
