#include "cli/commands.h"
#include "cli/fetching.h"
#include "fetchcheck/checksum/migrate.h"
#include "fetchcheck/checksum/verify.h"
#include "rules/named_rules.h"

namespace spacklint {
namespace {

struct MigrateOptions : FetchOptions {
  std::string mirror_to_fill;
  bool renames_variables = false;
};

/// The rules of `checksum verify` or `checksum migrate`. Some are marked as only partly checked,
/// since `verify` rewrites no digest, and `migrate` downloads only the sources that have an old
/// digest.
CommandRules rules_of(std::string_view command, bool migrates) {
  CommandRules all{command, rules_of_topic("downloads"), {&rules::dead_url::rule}};
  std::ranges::copy_if(all.own, std::back_inserter(all.partial), [&](const Rule* rule) {
    return (rule == &rules::unmigrated_checksum::rule) != migrates;
  });
  return all;
}

int run_verify(FetchOptions& options) {
  fetch::OriginOptions origins = options.origin_options();
  fetch::Journal journal = options.journal("verify", options.age_limit());
  return run_fetching(
      options, rules_of("checksum verify", false), "downloads", [&](const Errand& errand) {
        origins.reports_dead_urls = contains(errand.rules, &rules::dead_url::rule);
        return fetch::verify_checksums(errand.recipes, origins, errand.network, journal);
      });
}

int run_migrate(MigrateOptions& options) {
  if (options.staged) throw Error("migrate rewrites the work tree, so use --since, not --staged");
  const fetch::MigrationOptions migration{options.origin_options(), options.diff,
                                          options.mirror_to_fill, options.renames_variables};
  // The sha256 that goes with an old digest never changes, so this journal has no age limit.
  fetch::Journal journal = options.journal("migrate", std::nullopt);
  return run_fetching(
      options, rules_of("checksum migrate", true), "downloads", [&](const Errand& errand) {
        return fetch::migrate_checksums(errand.recipes, migration, errand.network, journal);
      });
}

void add_verify_command(Command& checksum) {
  const auto options = std::make_shared<FetchOptions>();
  Command command =
      checksum.add_command("verify", "Download every source, and compare it with its checksum");
  add_fetch_options(command, *options);
  add_age_option(command, *options, "0");
  add_download_options(command, *options);
  add_baseline_options(command, *options);
  command.on_run([options] { return run_verify(*options); });
}

void add_migrate_command(Command& checksum) {
  const auto options = std::make_shared<MigrateOptions>();
  Command command = checksum.add_command(
      "migrate", "Rewrite md5 and other checksums as sha256, if the download matches them");
  add_fetch_options(command, *options);
  add_download_options(command, *options);
  command.flag("--diff", options->diff, "Show the changes as a diff, and write no recipe");
  command.refuse(
      "--fix",
      "`checksum migrate` rewrites recipes without --fix; pass --diff to only see the changes");
  command.option("--fill-mirror", "DIR", options->mirror_to_fill,
                 "Also save the downloads in this mirror folder, under their new sha256");
  command.flag(
      "--rename-variables", options->renames_variables,
      "Also migrate a checksum that is kept in a variable such as `md5`, and rename the variable");
  add_baseline_options(command, *options);
  command.on_run([options] { return run_migrate(*options); });
}

}  // namespace

void add_checksum_command(Command& program) {
  Command checksum = program.add_command("checksum", "Verify checksums, or migrate them to sha256");
  add_verify_command(checksum);
  add_migrate_command(checksum);
}

}  // namespace spacklint
