#include <cstdlib>

#include "lint/spec/url_version.h"

// The input is a URL. Putting its own version back must change nothing.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spacklint;
  const std::string_view url(reinterpret_cast<const char*>(data), size);
  split_url(url);
  substitute_version(url, "9.8.7");
  const std::optional<Span> found = find_version_in_url(url);
  const std::string_view version = found ? url.substr(found->begin, found->size()) : "1";
  if (substitute_version(url, version) != url) std::abort();
  return 0;
}
