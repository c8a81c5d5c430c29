// A Parquet file that the tool has handed over, with its footer read and checked.
#pragma once

#include <arrow/io/file.h>
#include <parquet/arrow/reader.h>
#include <parquet/exception.h>
#include <parquet/file_reader.h>

#include <memory>

#include "parquet/limits.hpp"
#include "table/parquet/protocol.hpp"

namespace stratfold {

// Arrow returns its errors, and Parquet throws them. These throw Arrow's too.
inline void check(const arrow::Status& status) {
  if (!status.ok()) throw parquet::ParquetStatusException(status);
}

template <class Value>
Value checked(arrow::Result<Value> result) {
  check(result.status());
  return std::move(result).ValueUnsafe();
}

// Where Arrow's writers keep, among the key-value metadata, what Parquet's own types cannot say.
inline const std::string arrow_schema_key = "ARROW:schema";

class ParquetInput {
 public:
  ParquetInput(Descriptor file, LimitedMemory& memory);

  const parquet::FileMetaData& footer() const { return *footer_; }
  LimitedMemory& memory() const { return memory_; }
  ExpansionBudget& budget() { return budget_; }
  // The share of the file's bytes that so many rows stand for.
  std::uint64_t bytes_of_rows(std::int64_t rows) const;

  // For the stored levels and values.
  std::unique_ptr<parquet::ParquetFileReader> stored_reader() const;
  // For arrays whose types follow from the Parquet schema alone, whoever wrote the file. Arrow's schema is
  // dropped from the footer.
  std::unique_ptr<parquet::arrow::FileReader> array_reader(parquet::ArrowReaderProperties properties);

  protocol::Description describe();

 private:
  parquet::ReaderProperties reader_properties() const;
  void check_footer() const;

  LimitedMemory& memory_;
  std::shared_ptr<arrow::io::ReadableFile> file_;
  std::uint64_t size_;
  ExpansionBudget budget_;
  std::shared_ptr<parquet::FileMetaData> footer_;
};

[[noreturn]] void throw_wrong_row_count();

}  // namespace stratfold
