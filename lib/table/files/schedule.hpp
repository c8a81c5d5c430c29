// Lets threads that work on numbered chunks do some steps in the chunks' order, and keeps the first failure.
#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>

namespace stratfold {

enum class Step : std::uint8_t { open, read, cut, number, decide, write };

class Schedule {
 public:
  // Runs `work` once every earlier chunk has passed this step, and returns true; or returns false because
  // one of them failed. A step that one chunk takes, all must take.
  template <class Work>
  bool in_order(Step step, std::uint64_t chunk, Work work) {
    if (!wait(step, chunk)) return false;
    work();
    pass(step);
    return true;
  }

  // Whether in_order would run the chunk's work at once.
  bool is_next(Step step, std::uint64_t chunk) const {
    return passed_[static_cast<std::size_t>(step)] == chunk;
  }

  // Records the exception being handled, unless an earlier chunk has failed.
  void fail(std::uint64_t chunk);
  bool failed() const { return failed_chunk_ != none; }
  // Call once all threads are done.
  void rethrow() const;

 private:
  static constexpr std::uint64_t none = ~std::uint64_t{0};

  bool wait(Step step, std::uint64_t chunk);
  void pass(Step step);

  std::array<std::atomic<std::uint64_t>, 6> passed_{};
  std::atomic<std::uint64_t> failed_chunk_ = none;
  std::exception_ptr failure_;
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace stratfold
