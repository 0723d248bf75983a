#include "installed/failure_cause.h"

#include <fmt/format.h>

#include <ranges>

#include "installed/build_log.h"
#include "lint/base/regex.h"
#include "lint/source/path.h"
#include "upstream/inspection/package_names.h"

namespace spacklint::installed {
namespace {

using upstream::Need;

enum class Sought : std::uint8_t {
  Language,
  Program,
  Package,
  Library,
  Header,
  PythonModule,
  PerlModule,
  RPackage,
};

/// A pattern for a build tool's error message. The first regex group names what the tool lacks, and
/// the second, if there is one, gives the versions that it needs.
struct Complaint {
  Sought sought;
  Regex pattern;
  /// If not empty, this replaces the first regex group, for a message that does not name the
  /// package.
  std::string_view name{};
};

/// The known error messages. If two patterns match the same statement, the earlier one wins.
const std::vector<Complaint>& complaints() {
  using enum Sought;
  static const std::vector<Complaint> kAll = {
      // Spack's wrapper names no language when `ld` or `cpp` fails. Both use the C compiler's
      // settings.
      {Language, Regex(R"(missing `depends_on\(""())"), "c"},
      {Language, Regex(R"(SPACK_(CC|CXX|FC|F77)_(?:\* variables not set|LINKER_ARG: ))")},
      {Language, Regex(R"(ERROR: Unknown compiler\(s\): \[\['(cc|gcc|c\+\+|g\+\+|gfortran)')")},
      {Language, Regex("^CMake Error.*No CMAKE_(C|CXX|Fortran)_COMPILER could be found")},
      {Language, Regex(R"(^CMake Error.*The (C|CXX|Fortran) compiler "\S+ is not able)")},
      {Language, Regex(R"(error: (C|C\+\+|Fortran)(?: 77)? compiler cannot create executables)")},
      {Program, Regex(R"(^CMake Error.*(CMake) ([\d.]*\d) or higher is required)")},
      {Program, Regex(R"(ERROR: (Meson) version is \S+ but project requires (.+))")},
      {Program,
       Regex(R"((?i)pkg-config script could not be found|pkg-config.* for machine .*not found())"),
       "pkg-config"},
      {Program, Regex(R"(ERROR: Program '([\w.+-]+).*' not found)")},
      {Program, Regex(R"((?:^|: )([\w.+-]+): (?:[Cc]ommand )?not found$)")},
      {Program, Regex(R"(^(?:g?make(?:\[\d+\])?|/usr/bin/env): \W*([\w+-]+)\W*: No such file or)")},
      {Package,
       Regex(
           R"re(^CMake Error.*Could NOT find (\w+).*equired is at least (?:version )?"([\d.]+)")re")},
      {Package, Regex(R"(^CMake Error.*Could NOT find (\w+))")},
      {Package,
       Regex(
           R"re(^CMake Error.*configuration file provided by "([^"]+)"(?: \(requested version ([\d.]+))?)re")},
      {Package,
       Regex(
           R"re(^CMake Error.*for package "([^"]+)" that is compatible with requested version "([\d.]+)")re")},
      {Package,
       Regex(R"(^CMake Error.*required packages were not found: - ([\w.+-]+)(>=[\d.]+)?)")},
      {Package, Regex(R"re(ERROR: Dependency "([^"]+)" not found)re")},
      {Package, Regex(R"(ERROR: .*Invalid version.*, need '([^']+)' \['([^']+)'\])")},
      {Package, Regex(R"(^(?:Requested|Package dependency requirement) '(\S+) ([<>=]+ [\d.]+)')")},
      {Package,
       Regex(R"(^(?:No package|Package) '([^']+)'(?:, required by '[^']*',)? (?:not )?found)")},
      {Library, Regex(R"((?:cannot find|unable to find library) -l([\w.+-]+))")},
      {Library, Regex(R"(ERROR: \S+ (?:shared or static )?library '([^']+)' not found)")},
      {Header, Regex(R"(:\d+: fatal error: '?([\w./+-]+)'?(?:: No such file| file not found))")},
      {Header, Regex(R"(ERROR: \S+ header '([^']+)' not found)")},
      {Header, Regex(R"(Fatal Error: Can(?:not|'t) open (?:module|included) file \W+(\w+\.\w+))")},
      {PythonModule,
       Regex(R"((?:BackendUnavailable: Cannot import|Error: No module named) '(\w+))")},
      {PerlModule, Regex(R"(^Can't locate ([\w/]+)\.pm in @INC)")},
      {RPackage, Regex(R"(^ERROR: dependenc(?:y|ies) \W+([\w.]+).* not available for package)")},
  };
  return kAll;
}

/// Splits the output into lines. The lines of one CMake error are joined, because CMake wraps its
/// text.
std::vector<std::string> statements_of(std::string_view output) {
  constexpr std::size_t kLongest = 4000;
  std::vector<std::string> statements;
  for (const std::string_view line : split(output, '\n')) {
    const bool goes_on = !statements.empty() && statements.back().starts_with("CMake Error") &&
                         (line.empty() || is_space(line.front()));
    std::string& statement = goes_on ? statements.back() : statements.emplace_back();
    for (const std::string_view word : split_words(line.substr(0, kLongest))) {
      if (statement.size() < kLongest) statement.append(statement.empty() ? "" : " ").append(word);
    }
  }
  return statements;
}

class Diagnosis {
 public:
  explicit Diagnosis(const BuiltRecipe& built) : built_(built) {}

  std::optional<FailureCause> of_statement(const std::string& statement) const {
    for (const Complaint& complaint : complaints()) {
      const auto groups = complaint.pattern.search(statement);
      if (!groups) continue;
      return judge(complaint.sought, complaint.name.empty() ? (*groups)[1] : complaint.name,
                   groups->size() > 2 ? (*groups)[2] : "");
    }
    return std::nullopt;
  }

  /// Diagnoses a configure script's `error` from the "checking ..." line before it, because the
  /// error itself has no fixed wording.
  std::optional<FailureCause> of_check(const std::string& check, const std::string& error) const {
    static const Regex kCheck(
        R"(^checking (?:for )?(?:\w+ in -l([\w.+-]+)|(\S+\.h(?:pp)?)(?: \w+)?|([\w.+-]+))\.\.\. no$)");
    const auto groups = kCheck.search(check);
    if (!groups) return std::nullopt;
    if (!(*groups)[1].empty()) return judge(Sought::Library, (*groups)[1], "");
    if (!(*groups)[2].empty()) return judge(Sought::Header, (*groups)[2], "");
    if (!contains(to_lower(error), to_lower((*groups)[3]))) return std::nullopt;
    return judge(Sought::Package, (*groups)[3], "");
  }

  /// Diagnoses Spack's own error that it lacks some of the Autotools to generate a configure
  /// script.
  std::optional<FailureCause> of_autoreconf(std::string_view output) const {
    static const Regex kMissing(R"(Cannot generate configure: missing dependencies: ([^.\n]+))");
    const auto groups = kMissing.search(output);
    if (!groups) return std::nullopt;
    FailureCause cause{FailureCause::Kind::Undeclared,
                       {.kind = Need::Kind::Tool, .types = kBuild},
                       "the Autotools, to make its configure script"};
    for (const char* tool : {"autoconf", "automake", "libtool"}) {
      if (contains((*groups)[1], tool)) cause.packages.emplace_back(tool);
    }
    return cause.packages.empty() ? std::nullopt : std::optional(cause);
  }

 private:
  static Need need_for(Sought sought, std::string_view name) {
    constexpr std::uint8_t kUsual = kBuild | kLink;
    const auto need = [](Need::Kind kind, std::string_view called, std::uint8_t types) {
      return Need{.kind = kind, .name = std::string(called), .types = types};
    };
    switch (sought) {
      case Sought::Language:
        return need(Need::Kind::Language, language_named(name), kBuild);
      case Sought::Program:
        return need(Need::Kind::Tool, to_lower(name), kBuild);
      case Sought::PythonModule:
        return need(Need::Kind::PythonModule, name, kBuild);
      case Sought::PerlModule:
        return need(Need::Kind::PerlModule, replace_all(name, "/", "::"), kBuild);
      case Sought::RPackage:
        return need(Need::Kind::RPackage, name, kBuild | kRun);
      case Sought::Header:
        // Guess the package from the header's name, or from its top folder if it has one.
        return need(Need::Kind::Library, name.substr(0, name.find_first_of("/.")), kUsual);
      case Sought::Package:
      case Sought::Library:
        break;
    }
    return need(Need::Kind::Library, name, kUsual);
  }

  static std::string described(Sought sought, std::string_view name, const Need& need) {
    if (sought == Sought::Language) {
      return fmt::format("a {} compiler", need.name == "c"     ? "C"
                                          : need.name == "cxx" ? "C++"
                                                               : "Fortran");
    }
    if (need.bounds.binds()) return fmt::format("{} {}", name, need.bounds.text);
    constexpr std::array kNouns = {"",
                                   "the program ",
                                   "",
                                   "the library ",
                                   "the header ",
                                   "the Python module ",
                                   "the Perl module ",
                                   "the R package "};
    return fmt::format("{}{}", kNouns.at(static_cast<std::size_t>(sought)), name);
  }

  std::optional<FailureCause> judge(Sought sought, std::string_view name,
                                    std::string_view bounds) const {
    using Kind = FailureCause::Kind;
    Need need = need_for(sought, name);
    if (!bounds.empty())
      need.bounds =
          upstream::Bounds::parse((is_digit(bounds[0]) ? ">=" : "") + std::string(bounds));
    const std::string package = built_.package_for(need);
    if (package.empty() || upstream::comes_with_the_system(need) ||
        built_.may_meet(0, need, package))
      return std::nullopt;
    if (is_one_of(package, {"pkgconfig", "bison", "flex"})) need.types = kBuild;
    FailureCause cause{Kind::Undeclared, need, described(sought, name, need), {package}};
    // Before Spack 1.0, a node had one compiler for all languages, so no language could be missing.
    if (sought == Sought::Language) {
      const bool has_it = built_.edge_to(package) != nullptr || !built_.package().compiler.empty();
      return has_it ? std::nullopt : std::optional(cause);
    }
    for (const BuiltRecipe::Edge& edge : built_.package().edges) {
      if (!built_.may_meet(edge.to, need, package)) continue;
      cause.node = edge.to;
      // The bounds are checked only against the package that was sought, because another provider
      // of a virtual numbers its versions differently.
      const std::string& given = built_.graph.nodes[edge.to].name;
      const bool is_it = is_one_of(given, {package, to_lower(name)});
      cause.kind =
          is_it && built_.misses_bounds(edge.to, need) ? Kind::WrongVersion : Kind::NotFound;
      return cause;
    }
    if (built_.index.is_virtual(package) || !upstream::counts_versions_alike(need, package))
      cause.need.bounds = {};
    return cause;
  }

  const BuiltRecipe& built_;
};

}  // namespace

std::optional<FailureCause> find_failure_cause(std::string_view output, const BuiltRecipe& built) {
  const Diagnosis diagnosis(built);
  if (auto cause = diagnosis.of_autoreconf(output)) return cause;
  const std::vector<std::string> statements = statements_of(output);
  // The output is searched from its end, because a build may survive earlier errors before the one
  // that stops it.
  const std::string* error = nullptr;
  // CMake prints pkg-config's error as a status line that starts with "-- ", a few lines before its
  // own error.
  constexpr int kStatusLines = 8;
  int statuses_left = 0;
  for (const std::string& statement : std::views::reverse(statements)) {
    const bool is_status = statuses_left-- > 0 && statement.starts_with("-- ");
    if (auto cause = diagnosis.of_statement(statement.substr(is_status ? 3 : 0))) return cause;
    if (contains(statement, "A required package was not found")) statuses_left = kStatusLines;
    if (statement.starts_with("configure: error: ") && error == nullptr) error = &statement;
    if (error != nullptr && statement.starts_with("checking "))
      return diagnosis.of_check(statement, *error);
  }
  return std::nullopt;
}

std::string refused_option(std::string_view output) {
  static const Regex kUnknown(R"(ERROR: Unknown options?: "([\w:.-]+))");
  const auto groups = kUnknown.search(output);
  return groups ? std::string((*groups)[1]) : "";
}

}  // namespace spacklint::installed
