#include "rules/config_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::unknown_definition {
namespace {

void check(ConfigSubject& subject) {
  const config::SpecLists& lists = subject.contents.lists;
  // A missing definition is reported only for an environment whose files were all read. Otherwise
  // an unread file, or the environment that includes this scope, may have it.
  const bool has_all =
      subject.configuration.is_environment() && subject.configuration.is_complete();
  for (const auto& [node, name, is_early] : lists.bad_references()) {
    const Span span = Span::of(node->text.value.size() - name.size(), node->text.value.size());
    if (is_early) {
      subject.report(node->text.locate(span),
                     fmt::format("'{}' is used before it is defined", name));
    } else if (has_all) {
      const auto meant = suggest(name, lists.defined_names());
      Finding& finding =
          subject.report(node->text.locate(span), fmt::format("there is no definition '{}'", name),
                         did_you_mean(meant));
      if (meant && meant->confident)
        subject.offer_fix(finding, Applicability::Unsafe, node->text.literal(span), meant->text);
    }
  }
  for (const config::Value& item : subject.configuration.items({"definitions"})) {
    const std::size_t names = item.node->entries.size() - ((*item.node)["when"] ? 1 : 0);
    if (item.node->kind != yaml::Node::Kind::Map || names == 1) continue;
    subject.report(names == 0 ? item.node->place : item.node->entries.back().key->place,
                   "an item of 'definitions' has to define exactly one name",
                   "each starts with a dash of its own");
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "unknown-definition",
                                   .topic = kConfigTopic,
                                   .summary = "A `$name` that no definition before it gives",
                                   .explanation = R"(
Spack cannot load the environment. The same happens if an item of `definitions` has two names or
none. The unsafe fix corrects a near miss.)",
                                   .wrong = R"(
definitions:
- libraries: [zlib]
specs:
- $librarys)",
                                   .right = R"(
definitions:
- libraries: [zlib]
specs:
- $libraries)"},
                          .check = check};

}  // namespace spacklint::rules::unknown_definition
