#include "lint/recipe/signatures.h"

#include "lint/base/strings.h"

namespace spacklint {

std::span<const Signature> signatures() {
  static const std::vector<Signature> table = [] {
    const auto fetching = [](std::string_view own) {
      auto names = split_words(own);
      for (const auto name : split_words(
               "sha256 url git tag commit branch submodules expand extension md5 sha1 sha224 "
               "sha384 "
               "sha512 no_cache fetch_options get_full_repo git_sparse_paths submodules_delete svn "
               "hg cvs revision date")) {
        names.push_back(name);
      }
      return names;
    };
    return std::vector<Signature>{
        {"depends_on", kDependencies, split_words("spec when type patches"), 4},
        {"version", kVersions, fetching("ver checksum deprecated preferred"), 2},
        {"variant", kVariants,
         split_words("name default description values multi validator when sticky"), 8},
        {"conflicts", kConflicts, split_words("conflict_spec when msg"), 3},
        {"patch", kPatches,
         split_words("url_or_filename level when working_dir reverse sha256 archive_sha256"), 7},
        {"license", 0, split_words("license_identifier checked_by when"), 3},
        {"maintainers", 0, {}, 0, true},
        {"extends", kDependencies, split_words("spec when type patches"), 4},
        {"provides", kProvides, {"when"}, 0, true},
        {"requires", kConflicts, split_words("policy when msg"), 0, true},
        {"resource", kResources,
         fetching("name destination placement when checksum go skip_checkout")},
        {"build_system", kVariants, {"default"}, 0, true},
        {"redistribute", 0, split_words("source binary when"), 3},
        {"can_splice", 0, split_words("target when match_variants"), 1},
    };
  }();
  return table;
}

const Signature& signature_of(std::string_view directive) {
  return *std::find_if(signatures().begin(), signatures().end(),
                       [&](const Signature& signature) { return signature.name == directive; });
}

}  // namespace spacklint
