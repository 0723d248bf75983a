#pragma once

#include <string>
#include <string_view>

#include "lint/base/descriptor.h"

namespace spacklint::fetch {

/// A temporary file that has no name, and so is gone however the program ends. Its members throw
/// Error if the temporary folder cannot be written.
class Spool {
 public:
  Spool();

  void write(std::string_view bytes) const;
  /// Where it can be opened, to be read from its start.
  std::string path() const;

 private:
  Descriptor file_;
};

}  // namespace spacklint::fetch
