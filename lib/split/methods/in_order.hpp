// A pass whose threads gather what they need of a chunk, and hand it over in the order of the input.
#pragma once

#include <cstdint>
#include <vector>

#include "table/rows/table.hpp"

namespace stratfold {

// Each thread has a Batch from make(). add(batch, rows) fills it, and take(batch) must leave it empty.
template <class Make, class Add, class Take>
void read_in_order(Table& table, Make make, Add add, Take take) {
  struct alignas(64) Worker {
    decltype(make()) batch;
  };
  std::vector<Worker> workers;
  while (workers.size() < table.threads()) workers.push_back({make()});
  Pass pass;
  pass.add = [&](std::size_t thread, const Rows& rows) { add(workers[thread].batch, rows); };
  pass.end_chunk = [&](std::size_t thread, const ChunkEnd& end) {
    end.in_order(Step::decide, [&] { take(workers[thread].batch); });
  };
  table.read(pass);
}

}  // namespace stratfold
