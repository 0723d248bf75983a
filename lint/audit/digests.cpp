#include "lint/audit/digests.h"

#include "lint/base/components.h"
#include "lint/base/parallel.h"
#include "lint/repo/fact_store.h"
#include "lint/solve/spack_defaults.h"

namespace spacklint::audit {

std::uint64_t digest_of_package(const Index& index, std::string_view name) {
  const Summary* summary = index.summary(name);
  return mixed(digest_of(name),
               summary != nullptr ? mixed(summary->facts, digest_of(summary->provides)) : 1);
}

GraphDigests::GraphDigests(const Index& index, const std::vector<std::string>& roots,
                           unsigned jobs) {
  const auto number_of = [&](std::string_view name) {
    std::size_t& number = numbers_[name];
    if (number != 0) return number - 1;
    names_.push_back(name);
    return (number = names_.size()) - 1;
  };
  std::ranges::for_each(roots, number_of);
  std::vector<std::vector<std::size_t>> successors;
  while (successors.size() < names_.size()) {
    const std::size_t first = successors.size();
    successors.resize(names_.size());
    below_.resize(names_.size());
    parallel_for(names_.size() - first, jobs, [&](std::size_t i) {
      below_[first + i] = digest_of_package(index, names_[first + i]);
    });
    for (std::size_t i = first; i < successors.size(); ++i) {
      const std::string_view name = names_[i];
      const Summary* summary = index.summary(name);
      for (const std::string_view next :
           NameList::names_in(summary != nullptr ? summary->mentions : ""))
        successors[i].push_back(number_of(next));
      if (is_language(name) || !index.is_virtual(name)) continue;
      for (const std::string& provider : index.providers(name))
        successors[i].push_back(number_of(provider));
    }
  }

  // The members of a strongly connected component can all reach each other, and so share one
  // digest. It is a sum, so that it does not depend on the member at which the search entered.
  ComponentFinder finder(
      names_.size(), [&](std::size_t node) -> const auto& { return successors[node]; },
      [&](std::span<const std::size_t> members) {
        std::uint64_t sum = 0;
        for (const std::size_t member : members) {
          sum += below_[member];
          for (const std::size_t next : successors[member])
            sum += mixed(below_[member], below_[next]);
        }
        for (const std::size_t member : members) below_[member] = mixed(1, sum | 1U);
      });
  for (std::size_t i = 0; i < names_.size(); ++i) finder.visit(i);
}

}  // namespace spacklint::audit
