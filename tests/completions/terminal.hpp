// An interactive program on a pseudo-terminal.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

namespace stratfold::testing {

class Terminal {
 public:
  // Starts `command` under sh, in `folder`.
  Terminal(const std::string& folder, const std::string& command);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  void type(std::string_view keys) const;
  // What the program prints from here up to `mark`. Throws, with the screen, if it ends or falls silent
  // first.
  std::string read_until(std::string_view mark);

 private:
  int master_ = -1;
  pid_t child_ = -1;
  std::string unread_;
};

}  // namespace stratfold::testing
