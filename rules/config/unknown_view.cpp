#include "rules/rule.h"

namespace spacklint::rules::unknown_view {
namespace {

constexpr std::string_view kDefaultView = "default";

std::vector<std::string_view> views_of(const config::Configuration& configuration) {
  const std::vector<config::Value> values = configuration.values({"view"});
  std::vector<std::string_view> names = configuration.keys_of({"view"});
  const auto gives_default = [](const config::Value& each) {
    return each.node->is_string() || each.node->is_boolean(true);
  };
  if (std::ranges::none_of(values, &config::Value::is_certain) ||
      std::ranges::any_of(values, gives_default))
    names.push_back(kDefaultView);
  return names;
}

void check(ConfigSubject& subject) {
  const config::Configuration& configuration = subject.configuration;
  if (!configuration.is_environment() || !configuration.is_complete()) return;
  const std::vector<std::string_view> views = views_of(configuration);
  for (const std::string_view set : configuration.keys_of({"modules"})) {
    for (const config::Value& value : configuration.values({"modules", set, "use_view"})) {
      const yaml::Node& named = *value.node;
      const std::string_view name = named.is_string() ? named.text.value : kDefaultView;
      if (!(named.is_string() || named.is_boolean(true)) || contains(views, name)) continue;
      const auto meant =
          views.size() == 1 ? Suggestion{std::string(views[0])} : suggest(name, views);
      Finding& finding = subject.report(
          named.place,
          fmt::format("the module set '{}' uses the view '{}', which the environment does not have",
                      set, name),
          views.empty() ? "turn the environment's `view` on"
          : meant       ? did_you_mean(meant)
                        : fmt::format("its views are {}", some_of(views)));
      if (!value.is_certain || configuration.items({"modules", set, "enable"}).empty())
        finding.severity = Severity::Warning;
    }
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "unknown-view",
             .topic = kConfigTopic,
             .summary = "A module set that uses a view which the environment lacks",
             .explanation = R"(
`use_view: true` means the view named `default`. Spack fails when it writes the first module, after the
build. It is a warning if the configuration enables no kind of module for that set.)",
             .wrong = R"(
view:
  tools: {root: view}
modules:
  default: {enable: [tcl], use_view: true})",
             .right = R"(
view:
  tools: {root: view}
modules:
  default: {enable: [tcl], use_view: tools})"},
    .check = check};

}  // namespace spacklint::rules::unknown_view
