#include <fmt/format.h>

#include <span>

#include "upstream/python/project.h"
#include "upstream/python/requirement.h"
#include "upstream/tree/read_tree.h"

// Usage: python_needs PYTHON FOLDER...
// Prints what the Python project in each folder needs under that release of Python, in lines of
// fields between tabs, for tests/upstream/setuptools_test.py.
int main(int count, char** arguments) {
  using namespace spacklint;
  using namespace spacklint::upstream;
  if (count < 2) return 2;
  const Numbers python = numbers_of(arguments[1]);
  for (const char* folder : std::span(arguments, count).subspan(2)) {
    const SourceTree tree = read_folder(folder, {});
    const Metadata metadata = read_python_project(Files(tree, false), "").metadata;
    fmt::print("project\t{}\t{}\n", folder, metadata.is_complete ? "complete" : "incomplete");
    for (const auto& [what, reason] : metadata.unread) fmt::print("unread\t{}\t{}\n", what, reason);
    for (const Need& need : metadata.needs) {
      const Truth holds = marker_holds(need.marker, python);
      const char* kind = need.kind == Need::Kind::Language ? "language"
                         : need.kind == Need::Kind::Tool   ? "tool"
                         : need.types == kRun              ? "run"
                         : need.types == kBuild            ? "build"
                                                           : "other";
      const char* verdict = holds == Truth::No                       ? "elsewhere"
                            : holds == Truth::Yes && need.is_certain ? "certain"
                                                                     : "possible";
      fmt::print("need\t{}\t{}\t{}\t{}\t{}\t{}\n", verdict, kind, need.name, need.bounds.text,
                 need.extra, need.marker);
    }
  }
  return 0;
}
