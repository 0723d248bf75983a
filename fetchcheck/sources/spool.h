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
  /// A path at which the file can be opened and read from its start.
  std::string path() const;

 private:
  Descriptor file_;
};

}  // namespace spacklint::fetch
