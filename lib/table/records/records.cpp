#include "table/records/records.hpp"

#include <stdexcept>

namespace stratfold {
namespace {

[[noreturn]] void throw_not_text() {
  throw std::logic_error("rows that are not text were to be copied as text");
}

}  // namespace

std::uint64_t Records::count_rows(const Chunk& chunk, std::uint32_t chunk_number) {
  std::uint64_t rows = 0;
  start(chunk, chunk_number);
  try {
    while (next()) rows += rows_in_batch();
  } catch (const RowError&) {
    return rows;  // reading the chunk will throw this, unless a value before it is bad
  }
  return rows;
}

std::uint64_t Records::rows_in_batch() const {
  std::uint64_t rows = 0;
  for (std::size_t record = 0, records = size(); record < records; ++record) {
    const Shape kind = shape(record);
    rows += kind != Shape::blank && kind != Shape::header;
  }
  return rows;
}

Slices Records::texts() const {
  throw_not_text();
}

bool Records::all_append() const {
  throw_not_text();
}

Insertion Records::insertion(std::size_t /*record*/) const {
  throw_not_text();
}

std::string RecordFormat::preamble(const Layout& /*layout*/,
                                   const std::vector<std::string>& /*new_columns*/) const {
  throw_not_text();
}

std::string RecordFormat::field_start(const Layout& /*layout*/, const std::string& /*column*/) const {
  throw_not_text();
}

std::string RecordFormat::field_value(const Layout& /*layout*/, const std::optional<std::string>& /*text*/,
                                      bool /*is_number*/) const {
  throw_not_text();
}

std::string RecordFormat::padding(const Layout& /*layout*/) const {
  throw_not_text();
}

}  // namespace stratfold
