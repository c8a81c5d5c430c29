// A Parquet file that the tool has handed over, with its footer read and checked.
#pragma once

#include <arrow/io/file.h>
#include <parquet/arrow/reader.h>
#include <parquet/file_reader.h>

#include <memory>

#include "parquet/checked.hpp"
#include "parquet/limits.hpp"
#include "parquet/schema.hpp"

namespace stratfold {

class ParquetInput {
 public:
  ParquetInput(Descriptor file, LimitedMemory& memory);

  const parquet::FileMetaData& footer() const { return *footer_; }
  const FileSchema& schema() const { return *schema_; }
  std::int64_t rows() const { return rows_; }
  LimitedMemory& memory() const { return memory_; }
  ExpansionBudget& budget() { return budget_; }
  // The share of the file's bytes that so many rows stand for.
  std::uint64_t bytes_of_rows(std::int64_t rows) const;

  // For the stored levels and values.
  std::unique_ptr<parquet::ParquetFileReader> stored_reader() const;
  // For arrays whose types follow from the Parquet schema alone, whoever wrote the file. Arrow's schema is
  // dropped from the footer.
  std::unique_ptr<parquet::arrow::FileReader> array_reader(parquet::ArrowReaderProperties properties);

 private:
  parquet::ReaderProperties reader_properties() const;
  void check_footer();

  LimitedMemory& memory_;
  std::shared_ptr<arrow::io::ReadableFile> file_;
  std::uint64_t size_;
  ExpansionBudget budget_;
  std::shared_ptr<parquet::FileMetaData> footer_;
  std::int64_t rows_ = 0;
  std::optional<FileSchema> schema_;
};

[[noreturn]] void throw_wrong_row_count();

}  // namespace stratfold
