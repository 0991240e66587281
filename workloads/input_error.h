#pragma once

#include <stdexcept>

namespace skipbench {

// Something that the user typed or supplied is wrong. The command prints the message, which names
// the file, line and cause where there are any, and exits with status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace skipbench
