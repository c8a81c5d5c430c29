// Copies one leaf of one row group as it is stored, levels and values, so that no type is ever converted and
// nesting needs no code.
#pragma once

#include <parquet/column_writer.h>
#include <parquet/file_reader.h>

#include <cstdint>
#include <memory>
#include <span>

#include "parquet/input.hpp"

namespace stratfold {

// The index of a row's writer.
using Target = std::uint16_t;

class LeafCopier {
 public:
  // A category has an order and may have unused members, so its whole dictionary goes to every writer.
  static std::unique_ptr<LeafCopier> of(ParquetInput& input, parquet::RowGroupReader& group, int leaf,
                                        bool is_category);
  virtual ~LeafCopier() = default;

  // Copies the next rows to writers that are still empty. A row whose writer is null is left out.
  virtual void copy(std::span<const Target> rows, std::span<parquet::ColumnWriter* const> writers) = 0;
  // Throws if any row is left.
  virtual void finish() = 0;
};

}  // namespace stratfold
