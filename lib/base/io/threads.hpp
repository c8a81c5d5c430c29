// Helper threads. They take no signals, so a handler always runs on the main thread.
#pragma once

#include <functional>
#include <optional>
#include <thread>

namespace stratfold {

constexpr std::size_t max_threads = 64;

// The CPUs that this process may use, within its container's quota.
std::size_t usable_cpus();

// Empty if the system has no thread to give.
std::optional<std::thread> start_thread(std::function<void()> work);

// Calls work(0) to work(count - 1), side by side as far as threads can be had, and waits for them all.
// Rethrows the exception of the lowest index.
void run_side_by_side(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace stratfold
