// The commonest flat columns, read as they are stored and sent without a text for each row: numbers as
// decimals, and columns of few values as codes. They stand for the texts that parquet/spellers would give.
#pragma once

#include <memory>

#include "parquet/batch_writer.hpp"

namespace stratfold {

// One column of one row group.
class StoredColumn {
 public:
  virtual ~StoredColumn() = default;

  // How many of the next `rows` rows stand for about `most_bytes` of text at most; at least one.
  virtual std::size_t fitting_rows(std::size_t rows, std::size_t /*most_bytes*/) { return rows; }
  // Takes the next rows, which are no more than fitting_rows has just given, and ends the writer's column.
  virtual void write(std::size_t rows, BatchWriter& writer) = 0;
};

// Null for any other column. The row group must outlive the result.
std::unique_ptr<StoredColumn> open_stored_column(const ParquetInput& input, parquet::RowGroupReader& group,
                                                 const protocol::ColumnOrder& column);

}  // namespace stratfold
