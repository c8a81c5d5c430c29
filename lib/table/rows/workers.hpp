// The fold over a table: each thread adds rows to a worker of its own, and the workers are then merged.
#pragma once

#include <functional>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "table/rows/table.hpp"

namespace stratfold {

// A Worker has add(const Rows&). It may have end_chunk(const ChunkEnd&) and finish(const Rows&), which are
// called as in a Pass, and it needs merge(Worker&&) for merged().
template <class Worker>
class Workers {
 public:
  // A worker is made when its thread first needs it, and so after Pass::begin.
  explicit Workers(
      const Table& table, std::function<Worker()> make = [] { return Worker(); })
      : make_(std::move(make)), by_thread_(table.threads()) {}

  Worker& operator[](std::size_t thread) {
    // NOLINTNEXTLINE(modernize-make-unique): that would have to move the worker
    if (!by_thread_[thread]) by_thread_[thread].reset(new Worker(make_()));
    return *by_thread_[thread];
  }

  Pass pass() {
    Pass pass;
    pass.add = [this](std::size_t thread, const Rows& rows) { (*this)[thread].add(rows); };
    if constexpr (requires(Worker& worker, const ChunkEnd& end) { worker.end_chunk(end); })
      pass.end_chunk = [this](std::size_t thread, const ChunkEnd& end) { (*this)[thread].end_chunk(end); };
    if constexpr (requires(Worker& worker, const Rows& rows) { worker.finish(rows); })
      pass.finish = [this](std::size_t thread, const Rows& rows) { (*this)[thread].finish(rows); };
    return pass;
  }

  // Those that have been made.
  std::vector<Worker*> all() const {
    std::vector<Worker*> made;
    for (const std::unique_ptr<Worker>& worker : by_thread_) {
      if (worker) made.push_back(worker.get());
    }
    return made;
  }

  // Merges in a balanced tree, and leaves no worker. If there was none, the result is a new one.
  std::unique_ptr<Worker> merged() {
    std::vector<std::unique_ptr<Worker>> made;
    if (all().empty()) (*this)[0];
    for (std::unique_ptr<Worker>& worker : by_thread_) {
      if (worker) made.push_back(std::move(worker));
    }
    for (std::size_t step = 1; step < made.size(); step *= 2) {
      for (std::size_t i = 0; i + step < made.size(); i += 2 * step) {
        made[i]->merge(std::move(*made[i + step]));
        made[i + step].reset();
      }
    }
    return std::move(made.front());
  }

 private:
  std::function<Worker()> make_;
  std::vector<std::unique_ptr<Worker>> by_thread_;
};

// Reads the table once, with workers from make(). `beside` is more work for the same pass, and comes first.
template <class Make>
auto fold_rows(Table& table, Make make, const Pass& beside = {}) {
  Workers<std::invoke_result_t<Make>> workers(table, std::move(make));
  table.read(both(beside, workers.pass()));
  return workers.merged();
}

}  // namespace stratfold
