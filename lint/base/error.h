#pragma once

#include <stdexcept>

namespace spacklint {

/// Thrown when a command cannot do its job. The message names the cause and what to do, and the
/// program exits with status 2.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace spacklint
