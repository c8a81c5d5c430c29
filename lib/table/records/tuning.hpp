// Settings that change the speed of reading, and never a result.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "table/csv/kernels/kernel.hpp"

namespace stratfold {

struct Kernel {
  std::string_view name;
  IndexWindow* index;  // null for "plain", which leaves everything to the plain parser
};

// Those that this CPU can run, the fastest first.
std::vector<Kernel> available_kernels();

// A file up to this size is not divided among threads, if each of them can have one of its own.
constexpr std::size_t small_file_bytes = std::size_t{1} << 20;

struct Tuning {
  std::size_t threads = 1;
  Kernel kernel = available_kernels().front();
  std::size_t chunk_bytes = std::size_t{256} << 10;  // what a thread reads at once; it stays in the L2 cache
  std::size_t helpers = 1;                           // for a table of small Parquet files
};

}  // namespace stratfold
