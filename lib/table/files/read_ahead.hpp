// Reads pieces on a thread of its own. A decompressor then never waits for a turn, and its window stays in
// one core's cache.
#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace stratfold {

class ReadAhead {
 public:
  // fill(buffer) reads the next piece into a buffer of any size, and returns its bytes. The last has fewer
  // than `piece_bytes`.
  ReadAhead(std::function<std::size_t(std::string& buffer)> fill, std::size_t piece_bytes);
  ~ReadAhead();

  // Does what fill would do now, by an exchange of buffers. Calls must not overlap.
  std::size_t take(std::string& buffer);

 private:
  struct Piece {
    std::string buffer;
    std::size_t bytes = 0;
    std::exception_ptr failure = {};
  };

  void keep_filling();

  const std::function<std::size_t(std::string&)> fill_;
  const std::size_t piece_bytes_;

  std::mutex mutex_;  // guards all below but the thread
  std::condition_variable changed_;
  std::deque<std::string> spare_ = std::deque<std::string>(3);
  std::deque<Piece> filled_;
  bool ended_ = false;
  std::optional<std::thread> thread_;
};

}  // namespace stratfold
