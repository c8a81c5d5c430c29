#include "table/files/schedule.hpp"

#include <chrono>

namespace stratfold {

bool Schedule::wait(Step step, std::uint64_t chunk) {
  const auto ready = [&] { return failed_chunk_ < chunk || is_next(step, chunk); };
  // A turn usually comes sooner than a sleeping thread would wake. But a read may wait for a pipe's writer,
  // which needs the CPU; and yielding would, on a busy machine, cost a whole time slice.
  if (step != Step::read && !ready()) {
    const auto patience = std::chrono::steady_clock::now() + std::chrono::microseconds(50);
    while (!ready() && std::chrono::steady_clock::now() < patience) continue;
  }
  if (!ready()) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, ready);
  }
  return failed_chunk_ > chunk;
}

void Schedule::pass(Step step) {
  {
    const std::lock_guard lock(mutex_);
    ++passed_[static_cast<std::size_t>(step)];
  }
  changed_.notify_all();
}

void Schedule::fail(std::uint64_t chunk) {
  {
    const std::lock_guard lock(mutex_);
    if (chunk < failed_chunk_) {
      failed_chunk_ = chunk;
      failure_ = std::current_exception();
    }
  }
  changed_.notify_all();
}

void Schedule::rethrow() const {
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace stratfold
