#pragma once

#include <stdexcept>
#include <string>

namespace featsemble {

// A fault in the user's data or settings. With a column, the message continues "Column `name` ".
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message, int column = -1)
      : std::runtime_error(message), column_(column) {}
  int column() const { return column_; }

 private:
  int column_;
};

}  // namespace featsemble
