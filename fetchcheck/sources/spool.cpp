#include "fetchcheck/sources/spool.h"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include "lint/source/atomic_write.h"

namespace spacklint::fetch {

Spool::Spool() {
  std::string name = std::filesystem::temp_directory_path() / "spacklint-XXXXXX";
  file_ = Descriptor(::mkstemp(name.data()));
  if (!file_ || ::unlink(name.c_str()) != 0) fail_to_write(name);
}

void Spool::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(file_.get(), bytes.data(), bytes.size());
    if (count < 0) fail_to_write(std::filesystem::temp_directory_path());
    bytes.remove_prefix(count);
  }
}

std::string Spool::path() const {
  // Rewind the file, since on some systems a descriptor opened through /dev/fd shares this
  // position.
  ::lseek(file_.get(), 0, SEEK_SET);
  return fmt::format("/dev/fd/{}", file_.get());
}

}  // namespace spacklint::fetch
