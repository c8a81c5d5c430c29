#include "table/records/records.hpp"

namespace stratfold {

std::uint64_t Records::count_rows(const Chunk& chunk, std::uint32_t chunk_number) {
  std::uint64_t rows = 0;
  start(chunk, chunk_number);
  try {
    while (next()) {
      for (std::size_t record = 0, records = size(); record < records; ++record) {
        const Shape kind = shape(record);
        rows += kind != Shape::blank && kind != Shape::header;
      }
    }
  } catch (const RowError&) {
    return rows;  // reading the chunk will throw this, unless a value before it is bad
  }
  return rows;
}

}  // namespace stratfold
