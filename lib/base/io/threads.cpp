#include "base/io/threads.hpp"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <exception>
#include <mutex>
#include <vector>

#include "base/io/cpu_quota.hpp"

namespace stratfold {
namespace {

constexpr std::size_t thread_stack_bytes = std::size_t{2} << 20;

// As ulimit -v sets it.
rlim_t address_space_limit() {
  rlimit limit{};
  return getrlimit(RLIMIT_AS, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

// Left to itself, each thread reserves 8 MB of address space for its stack, and 64 MB for an arena of glibc's
// malloc. Batch schedulers count those as memory.
void make_threads_small() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, thread_stack_bytes);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
#ifdef M_ARENA_MAX
  if (const rlim_t gigabytes = address_space_limit() >> 30; gigabytes < max_threads)
    mallopt(M_ARENA_MAX, static_cast<int>(gigabytes) + 1);
#endif
}

}  // namespace

std::size_t usable_cpus() {
  cpu_set_t set;
  const std::size_t cpus = sched_getaffinity(0, sizeof set, &set) == 0
                               ? static_cast<std::size_t>(CPU_COUNT(&set))
                               : std::max(std::thread::hardware_concurrency(), 1U);
  return std::min(cpus, cpu_quota().value_or(cpus));
}

std::optional<std::thread> start_thread(std::function<void()> work) {
  static std::once_flag first_thread;
  std::call_once(first_thread, make_threads_small);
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
  // Stacks get an eighth of the address space at most, so that the work has room.
  const std::size_t affordable = count > 1 ? address_space_limit() / (8 * thread_stack_bytes) : 0;
  for (std::size_t i = 1; i < std::min(count, affordable); ++i)
    threads[i] = start_thread([&guarded, i] { guarded(i); });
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
