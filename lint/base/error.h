#pragma once

#include <stdexcept>

namespace spacklint {

/// The job cannot be done. The message names the cause and what to do; the program exits 2.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace spacklint
