#include "driver/check.h"
#include "lint/recipe/dump.h"
#include "rules/rule.h"

// The input is a recipe. It is evaluated, dumped and checked by every rule, which must all end.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spacklint;
  MemoryTree files;
  files.write("/r/repo.yaml", "repo: {namespace: builtin}");
  files.write("/r/packages/demo/package.py",
              std::string(reinterpret_cast<const char*>(data), size));
  Workspace workspace(files, {});
  const std::vector<RecipeRef> targets = workspace.find_targets({"/r"});
  Selection selection;
  for (const Rule* rule : check_rules()) selection.enabled.emplace(rule->info.name);
  check_targets(workspace, targets, selection);
  dump_recipe(workspace.load(targets[0]), true);
  return 0;
}
