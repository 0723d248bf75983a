#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/reporting.h"
#include "driver/check_config.h"
#include "driver/config_context.h"
#include "driver/why.h"
#include "lint/base/error.h"
#include "lint/base/strings.h"
#include "lint/repo/workspace.h"
#include "lint/solve/site.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

struct WhyOptions : CommonOptions {
  std::vector<std::string> words;
  solve::Allowances allowances;
  std::string environment;
  bool shows_graph = false;
};

config::Origin origin_of(const FileTree& files, const std::string& environment,
                         const std::vector<std::string>& scopes) {
  if (environment.empty()) return {{}, config::boundary_for(files, absolute_path(".")), scopes};
  const std::string path = absolute_path(environment);
  const std::string file =
      files.kind(path) == FileKind::Directory ? join_path(path, "spack.yaml") : path;
  if (files.kind(file) != FileKind::File)
    throw Error(fmt::format("--env: there is no {}", relative_path(file)));
  return {{file}, config::boundary_for(files, file), scopes};
}

/// The recipes and the configuration of an environment, or of some scopes.
struct Environment {
  Environment(Workspace& workspace, const config::Origin& origin, bool uses_host)
      : configuration(origin.open(workspace.files())),
        contexts(workspace, {}, uses_host),
        context(contexts.context_of(configuration, origin.boundary)),
        contents(configuration, context.target),
        refusal(refusal_of_externals(workspace.files(), configuration, context)) {
    for (const config::Configuration::Layer& layer : configuration.layers()) {
      const config::ConfigFile& file = *layer.file;
      if (file.read_error.empty() && !file.document.problem()) continue;
      throw Error(fmt::format("cannot read {}; `spacklint check` says why",
                              relative_path(file.source.path())));
    }
  }

  /// Says whether `spec` is possible in the environment. If the recipes allow it but Spack would
  /// refuse the configured externals, the answer is undecided.
  Explanation explain(const std::string& spec, solve::Allowances allowances, unsigned jobs) const {
    Explanation found = solve_with_rivals(spec, allowances, jobs);
    if (found.answer != solve::Answer::Possible || refusal.empty()) return found;
    return {.spec = spec, .obstacle = "the recipes allow it, but " + refusal};
  }

  /// Solves `spec`. The answer is "impossible" only if it cannot be changed by a configured
  /// repository that is not available here, and whose recipes might replace the available ones.
  Explanation solve_with_rivals(const std::string& spec, solve::Allowances allowances,
                                unsigned jobs) const {
    if (context.if_not_hidden == nullptr)
      return explain_spec(*context.catalog, spec, allowances, jobs, &contents);
    Explanation usual = explain_spec(*context.if_not_hidden, spec, allowances, jobs, &contents);
    if (usual.answer != solve::Answer::Impossible) return usual;
    Explanation sure = explain_spec(*context.catalog, spec, allowances, jobs, &contents);
    if (sure.answer == solve::Answer::Impossible) return sure;
    return {.spec = spec, .obstacle = "the recipes at hand rule it out, unless " + context.doubt};
  }

  const config::Configuration configuration;
  ConfigContexts contexts;
  const ConfigContexts::Context context;
  const config::Contents contents;
  const std::string refusal;
};

/// Joins the arguments into specs. As in Spack, a word that does not start with a package's name
/// continues the spec before it.
std::vector<std::string> specs_in(const std::vector<std::string>& words) {
  std::vector<std::string> specs;
  for (const std::string& word : words) {
    const ParsedSpec parsed = parse_spec(word);
    if (!specs.empty() && parsed.spec && parsed.spec->name.empty()) {
      specs.back() += " " + word;
    } else {
      specs.emplace_back(trim(word));
    }
  }
  return specs;
}

int run_why(WhyOptions& options) {
  if (options.words.empty()) throw Error("name a spec, such as 'hdf5@1.14 +mpi'");
  if (!options.environment.empty()) options.paths = {options.environment};
  const std::vector<std::string> found_repos = options.find_repos();
  static const DiskTree disk;
  const Settings settings = options.settings();
  const api::Releases stated = settings.spack_version;
  // The workspace is never freed, because that would only slow the exit.
  static Workspace& workspace =
      *new Workspace(disk, {{}, options.repos, options.jobs, stated, {}, options.open_store()});
  static const Environment* environment =
      options.environment.empty() && settings.scopes.empty()
          ? nullptr
          : new Environment(workspace, origin_of(disk, options.environment, settings.scopes),
                            !options.isolated);
  const Index& index =
      environment != nullptr ? environment->context.catalog->index : workspace.index_here();
  static const solve::Catalog& catalog = *new solve::Catalog(index, workspace.target_of(index));

  std::vector<Explanation> explanations;
  for (const std::string& spec : specs_in(options.words)) {
    explanations.push_back(environment != nullptr
                               ? environment->explain(spec, options.allowances, options.jobs)
                               : explain_spec(catalog, spec, options.allowances, options.jobs));
  }
  if (options.output_format == "json") {
    write_output(explanations_as_json(explanations));
  } else {
    for (const Explanation& each : explanations)
      write_output((&each == explanations.data() ? "" : "\n") +
                   explanation_as_text(each, options.shows_graph, output_has_colour()));
  }
  workspace.save_store();
  write_message(found_repositories_note(found_repos));
  if (environment != nullptr && !environment->context.absent.empty()) {
    write_message(
        fmt::format("The packages of {}, which was not found, were assumed to allow anything. Pass "
                    "it with --repo DIR.\n",
                    printable(some_of(environment->context.absent))));
  }
  if (environment != nullptr && !environment->configuration.is_complete())
    write_message(
        "The environment includes what cannot be read here, so any external was allowed.\n");
  if (!index.is_complete())
    write_message(
        "Spack's builtin repository was not found, so its packages were assumed to allow anything. "
        "Pass it with --repo DIR.\n");
  const auto is_any = [&](solve::Answer answer) {
    return std::ranges::count(explanations, answer, &Explanation::answer) > 0;
  };
  if (is_any(solve::Answer::Undecided)) return kCouldNotRun;
  return is_any(solve::Answer::Impossible) ? kFindings : kNothingToReport;
}

}  // namespace

void add_why_command(Command& program) {
  const auto options = std::make_shared<WhyOptions>();
  Command command =
      program.add_command("why", "Say whether the recipes allow a spec, and if not, why");
  command.positionals("SPEC", options->words, "Specs, as for `spack spec`");
  add_repository_options(command, *options);
  command.option("--env", "DIR", options->environment,
                 "Apply the configuration of the Spack environment in this folder");
  add_scope_option(command, *options);
  add_settings_options(command, *options);
  add_target_option(command, *options);
  command.flag("--deprecated", options->allowances.deprecated, "Allow deprecated versions");
  command.flag("--graph", options->shows_graph,
               "For a possible spec, print one whole graph that the recipes allow");
  command.choice("--output-format", {"full", "json"}, options->output_format,
                 "Print the answers in this format (default: full)");
  command.footer(
      "The exit status is 0 if every spec is possible, 1 if one is impossible, and 2 if one is "
      "undecided or the input is wrong. Of several releases of Spack, the answer is for the "
      "newest.");
  command.on_run([options] { return run_why(*options); });
}

}  // namespace spacklint
