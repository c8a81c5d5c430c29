// Copies one leaf of one row group as it is stored, levels and values, so that no type is ever converted and
// nesting needs no code.
#pragma once

#include <arrow/array.h>
#include <parquet/column_writer.h>
#include <parquet/file_reader.h>

#include <cstdint>
#include <memory>
#include <span>

#include "parquet/common_schema.hpp"
#include "parquet/input.hpp"

namespace stratfold {

// The index of a row's writer.
using Target = std::uint16_t;

// An array of no rows with the dictionary of a leaf of text; null for any other leaf, and if it has none.
std::shared_ptr<arrow::DictionaryArray> read_dictionary(parquet::RowGroupReader& group, int leaf,
                                                        arrow::MemoryPool& memory);

class LeafCopier {
 public:
  // A category has an order and may have unused members, so its whole dictionary, if one is given, goes to
  // every writer. The route must outlive this.
  static std::unique_ptr<LeafCopier> of(ParquetInput& input, parquet::RowGroupReader& group,
                                        const LeafRoute& route, std::shared_ptr<arrow::Array> dictionary);
  virtual ~LeafCopier() = default;

  // Copies the next rows to writers that are still empty. A row whose writer is null is left out.
  virtual void copy(std::span<const Target> rows, std::span<parquet::ColumnWriter* const> writers) = 0;
  // Throws if any row is left.
  virtual void finish() = 0;
};

}  // namespace stratfold
