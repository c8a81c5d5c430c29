// What the fuzz targets share. Each defines fuzz_one; an Error is a right answer, and any other exception a
// crash.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace stratfold::testing {

void fuzz_one(std::string_view input);

inline void require(bool condition) {
  if (!condition) std::abort();
}

// Takes a byte off the front, to choose among `count` options.
inline unsigned choose(std::string_view& input, unsigned count) {
  if (input.empty()) return 0;
  const unsigned choice = static_cast<unsigned char>(input.front()) % count;
  input.remove_prefix(1);
  return choice;
}

}  // namespace stratfold::testing
