// The tool's end of the Parquet helper: finds the program, starts it, and turns its death into an error.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "table/parquet/protocol.hpp"

namespace stratfold {

// Loading Arrow takes longer than reading a small file, so a process that has answered in full is kept for
// the next Helper. Any other is killed. A process ends with the thread that started it, and so only those of
// the main thread are kept.
class Helper {
 public:
  Helper();
  ~Helper();

  // On the main thread: starts processes until so many run, without waiting for them. Errors are about
  // `name`.
  static void start(std::size_t count, std::string_view name);

  // Until the next order, errors are about the input of this name.
  void order(std::string name, protocol::Order order, std::string_view body, int file);
  // Puts the next message's body in `buffer`, with `margin` bytes before and after it. Throws Error if the
  // helper fails or dies.
  protocol::MessageHead receive(std::string& buffer, std::size_t margin = 0);

 private:
  class Process;
  struct Idle;

  void read(char* bytes, std::size_t size);
  void check_greeting();

  static Idle& idle();

  std::unique_ptr<Process> process_;
  std::string name_;
  bool is_answering_ = false;
};

}  // namespace stratfold
