#include "io/threads.hpp"

#include <sched.h>

#include <algorithm>
#include <csignal>
#include <exception>
#include <vector>

namespace stratfold {

std::size_t usable_cpus() {
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof cpus, &cpus) == 0) return static_cast<std::size_t>(CPU_COUNT(&cpus));
  return std::max(std::thread::hardware_concurrency(), 1U);
}

std::optional<std::thread> start_thread(std::function<void()> work) {
  sigset_t blocked;
  sigset_t before;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGPIPE);  // goes to the thread that wrote, and must end the process
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  std::optional<std::thread> thread;
  try {
    thread.emplace(std::move(work));
  } catch (const std::exception&) {
    thread.reset();
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return thread;
}

void run_side_by_side(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::exception_ptr> failures(count);
  const auto guarded = [&](std::size_t index) {
    try {
      work(index);
    } catch (...) {
      failures[index] = std::current_exception();
    }
  };
  std::vector<std::optional<std::thread>> threads(count);
  for (std::size_t i = 1; i < count; ++i) threads[i] = start_thread([&guarded, i] { guarded(i); });
  for (std::size_t i = 0; i < count; ++i) {
    if (threads[i]) {
      threads[i]->join();
    } else {
      guarded(i);
    }
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace stratfold
