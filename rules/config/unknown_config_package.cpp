#include "lint/spec/compilers.h"
#include "rules/rule.h"
#include "rules/support/config_names.h"

namespace spacklint::rules::unknown_config_package {
namespace {

Finding& report(LinkedConfigSubject& subject, std::string_view name, Place place, Place literal) {
  const auto meant = suggest_configured(subject.catalog->index, name);
  Finding& finding =
      subject.report(place, fmt::format("there is no package '{}'", name), did_you_mean(meant));
  finding.cause = name;
  if (meant && meant->confident)
    subject.offer_fix(finding, Applicability::Unsafe, literal, meant->text);
  return finding;
}

/// Gives a note for each root whose name looks misspelt, although a missing repository may have it.
void check_near_misses(LinkedConfigSubject& subject) {
  const Index& index = subject.catalog->index;
  if (!index.is_complete() || !subject.catalog->choice.lacks_repository) return;
  // The roots of a lockfile exist, and `stale-lock` reports each root that the lockfile lacks.
  const std::string lockfile = subject.configuration.lockfile_path();
  if (!lockfile.empty() && subject.files.kind(lockfile) == FileKind::File) return;
  for (const auto& [use, node, package] : configured_nodes(subject)) {
    if (!stops_spack(use.role) || node.direct ||
        std::ranges::binary_search(index.names(), node.name))
      continue;
    const auto meant = plainly_meant_package(index, node.name);
    if (!meant) continue;
    subject
        .report(use.string->locate(node.name_span),
                fmt::format("no repository at hand has a package '{}'", node.name),
                did_you_mean(meant))
        .severity = Severity::Note;
  }
}

/// Reports the near misses in a list of preferred compilers. Spack 1.x no longer reads that list.
void check_compilers(LinkedConfigSubject& subject, const yaml::Node& list) {
  if ((subject.contents.target.releases & api::kBefore1) == 0) return;
  for (const yaml::Node* item : list.items) {
    const config::SpecString compiler(*item, subject.contents.syntax);
    const Spec* spec = compiler.spec();
    if (spec == nullptr || contains(compiler_names(), spec->name)) continue;
    const auto meant = suggest(spec->name, compiler_names());
    if (!meant || edit_distance(spec->name, meant->text) > 1) continue;
    Finding& finding =
        subject.report(compiler.locate(spec->name_span),
                       fmt::format("there is no compiler '{}'", spec->name), did_you_mean(meant));
    finding.severity = Severity::Warning;
    if (meant->confident)
      subject.offer_fix(finding, Applicability::Unsafe, compiler.literal(spec->name_span),
                        meant->text);
  }
}

void check(LinkedConfigSubject& subject) {
  if (subject.catalog == nullptr) return;
  check_near_misses(subject);
  for (const auto& [use, node, package] : configured_nodes(subject)) {
    const bool repeats_key = use.role != config::SpecUse::Role::Root &&
                             use.role != config::SpecUse::Role::Develop &&
                             node.name == use.receiver;
    if (package == nullptr || package->kind != solve::Package::Kind::Missing || node.name.empty() ||
        repeats_key)
      continue;
    // Another file may use a list of compilers as `$%name`.
    if (use.role == config::SpecUse::Role::Spare && contains(compiler_names(), node.name)) continue;
    // `invalid-external` reports an external that names another package than its key.
    if (use.role == config::SpecUse::Role::External && &node == use.string->spec()) continue;
    // A `%name` may be a toolchain that is defined in a scope that was not read.
    if (node.direct && !subject.configuration.is_complete()) continue;
    Finding& finding = report(subject, node.name, use.string->locate(node.name_span),
                              use.string->literal(node.name_span));
    if (!stops_spack(use.role) || node.direct) finding.severity = Severity::Warning;
    if (finding.severity == Severity::Error && !finding.fix) {
      finding.help += fmt::format("{} another repository has it, add that with --repo DIR",
                                  finding.help.empty() ? "if" : " If");
    }
  }
  for (const config::Configuration::Layer& layer : subject.configuration.layers()) {
    for (const yaml::Node::Entry& entry : layer.file->sections()["packages"].entries) {
      check_compilers(subject, (*entry.value)["compiler"]);
      if (entry.name() == "all" ||
          subject.catalog->package(entry.name()).kind != solve::Package::Kind::Missing)
        continue;
      // No fix is offered for an entry with externals, since their specs would have to be renamed
      // too.
      const yaml::Node& settings = *entry.value;
      const bool has_externals = settings["externals"] || settings["paths"] || settings["modules"];
      const Place literal = has_externals ? Place() : entry.key->text.literal();
      Finding& finding = report(subject, entry.name(), entry.key->place, literal);
      finding.severity = finding.help.empty() ? Severity::Note : Severity::Warning;
    }
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "unknown-config-package",
                                   .topic = kConfigTopic,
                                   .summary = "A package in configuration that does not exist",
                                   .explanation = R"(
An unknown package in a root or in a requirement stops Spack, and is an error. Elsewhere the
entry has no effect, and the finding is a warning, or a note for a key of `packages` that is like no
package's name. An unknown name after `%` is a warning, since it may be another scope's toolchain.
So is a near miss among the preferred compilers of Spack 0.x. The unsafe fix corrects a near
miss. If the configuration uses a repository that is not at hand, only a near miss is reported,
as a note.)",
                                   .wrong = R"(
specs:
- numpy)",
                                   .right = R"(
specs:
- py-numpy)"},
                          .check = check};

}  // namespace spacklint::rules::unknown_config_package
