#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "upstream/metadata/readers.h"

namespace spacklint::upstream {

std::optional<ConfigureOptions> read_configure_options(const Files& files,
                                                       std::string_view folder) {
  static const Regex kList(R"(\nac_user_opts='([^']*)')");
  static const Regex kUse(R"((?:AC_ARG_(WITH|ENABLE)\(\s*\[*|\b(with|enable)[-_])([\w.+-]+))");
  ConfigureOptions options{.line = {path_within(folder, "configure")}};
  options.is_partial = !files.has(options.line.path);
  if (options.is_partial) options.line.path += ".ac";
  const std::string* own = files.text(options.line.path);
  if (own == nullptr || (!options.is_partial && !kList.search(*own))) return std::nullopt;
  // Many symbolic links may lead to one file, so each text is read only once.
  std::set<const std::string*> read;
  // Every configure script in the tree is searched, because nested scripts receive the options too.
  // A script may also use an option that it does not list.
  for (const std::string& path : files.below("")) {
    const std::string_view name = file_name(path);
    const std::string* text = files.text(path);
    if (text == nullptr ||
        !(name.starts_with("configure") || (options.is_partial && name.ends_with(".m4"))) ||
        !read.insert(text).second)
      continue;
    for (const Regex::Groups& match : kUse.search_all(*text)) {
      std::string option =
          to_lower(match[1].empty() ? match[2] : match[1]) + "_" + std::string(match[3]);
      std::ranges::replace_if(
          option, [](char c) { return !is_word_char(c); }, '_');
      options.names.insert(std::move(option));
    }
  }
  if (const auto list = kList.search(*own)) options.line.offset = (*list)[1].data() - own->data();
  return options;
}

}  // namespace spacklint::upstream
