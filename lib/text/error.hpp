// How the library reports trouble. A message reads "what is wrong; what to do".
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "text/message.hpp"

namespace stratfold {

// Bad input or failed I/O.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
  Error(std::string_view file, std::uint64_t line, std::string_view what)
      : std::runtime_error(concat(place(file, line), ": ", what)) {}
};

// A command line that is wrong whatever the input.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Hears of all that is neither a result nor an error.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void warn(const std::string& message) = 0;
  // A pass over `bytes` of input begins; 0 if the size is unknown.
  virtual void start(std::string_view /*name*/, std::uint64_t /*bytes*/) {}
  // May be called from any thread.
  virtual void advance(std::uint64_t /*bytes*/) {}
};

}  // namespace stratfold
