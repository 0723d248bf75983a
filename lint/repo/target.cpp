#include "lint/repo/target.h"

#include <fmt/format.h>

#include <bit>

#include "lint/base/error.h"

namespace spacklint {
namespace {

api::Releases releases_for(const Repository& repository) {
  if (repository.is_stand_in()) return api::kEveryRelease;
  const api::Releases supporting = api::releases_supporting(repository.package_api());
  return supporting != 0 ? supporting : api::kNewestRelease;
}

}  // namespace

bool is_for_spack_1(const Repository& repository) {
  return repository.api() == 2 || repository.has_package("compiler-wrapper");
}

ModuleContext context_in(const Repository& own, const std::vector<const Repository*>& others,
                         api::Releases stated) {
  ModuleContext context{.name_is_a_guess = own.is_stand_in(), .package_api = own.api()};
  api::Target& target = context.target;
  std::vector<const Repository*> in_use = others;
  in_use.push_back(&own);
  // A Spack from between two releases has some of the traits of each.
  api::Releases around_snapshot = 0;
  for (const Repository* repository : in_use) {
    around_snapshot |= repository->coming_release() | repository->coming_release() >> 1;
    target.releases &= releases_for(*repository);
    target.is_newer = target.is_newer || repository->package_api() > api::kNewestPackageApi;
    context.is_current = context.is_current || is_for_spack_1(*repository);
  }
  const api::Releases usable = stated & releases_for(own);
  if (std::has_single_bit(usable) && (usable & around_snapshot) != 0) {
    target = {around_snapshot};
  } else if (usable != 0) {
    target = {usable, true, 0, own.package_api() > api::kNewestPackageApi};
  } else if (target.releases == api::kEveryRelease) {
    // Repositories of API 1 had compilers as packages only between Spack 0.23 and 1.0. Any other
    // repository of API 1 is most likely for Spack 0.x, though 1.x reads it too.
    target = context.is_current ? api::Target{api::release("1.0"), false, api::release("0.23")}
                                : api::Target{api::kBefore1, false, api::kSince1};
  } else if (own.api() == 2 && own.name_space() == "builtin" && !own.has_folder("build_systems")) {
    // The builtin repository took up API 2 some days before the build systems moved into it.
    target.tolerated = api::release("0.23");
  }
  return context;
}

std::string notice_on(const Repository& repository, api::Releases stated) {
  const api::PackageApi declared = repository.package_api();
  const std::string subject = fmt::format("the repository {} has package API v{}.{}",
                                          repository.name_space(), declared.major, declared.minor);
  if (declared > api::kNewestPackageApi) {
    return fmt::format(
        "{}, and spacklint knows up to v{}.{}, so what only a newer Spack may have was not checked",
        subject, api::kNewestPackageApi.major, api::kNewestPackageApi.minor);
  }
  const api::Releases unable = stated & ~releases_for(repository);
  if (unable == 0) return "";
  const std::string notice = fmt::format("{}, which {} cannot use", subject, api::describe(unable));
  if (unable == stated) throw Error(notice + "; give another --spack-version");
  return notice + ", so it was checked only for the other releases";
}

}  // namespace spacklint
