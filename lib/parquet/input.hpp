// A Parquet file that the tool has handed over, with its footer read and checked. Threads may share it.
#pragma once

#include <arrow/io/file.h>
#include <parquet/arrow/reader.h>
#include <parquet/file_reader.h>
#include <sys/stat.h>

#include <memory>
#include <mutex>

#include "parquet/checked.hpp"
#include "parquet/limits.hpp"
#include "parquet/schema.hpp"

namespace stratfold {

class ParquetInput {
 public:
  ParquetInput(Descriptor file, LimitedMemory& memory);

  const parquet::FileMetaData& footer() const { return *footer_; }
  // It is made when it is first needed, since that takes longer than reading a small file.
  const FileSchema& schema() const;
  // Whether describing the other would give the same columns and range index.
  bool has_schema_of(const ParquetInput& other) const;
  // Whether the descriptor is of this very file, unchanged.
  bool is(const Descriptor& file) const;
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
  struct stat status_;
  std::shared_ptr<arrow::io::ReadableFile> file_;
  std::uint64_t size_;
  ExpansionBudget budget_;
  std::shared_ptr<parquet::FileMetaData> footer_;
  std::int64_t rows_ = 0;
  std::shared_ptr<const arrow::KeyValueMetadata> metadata_;  // as the footer had it at first
  mutable std::mutex mutex_;  // guards the footer's metadata, and the making of the schema
  mutable std::optional<FileSchema> schema_;
};

[[noreturn]] void throw_wrong_row_count();

}  // namespace stratfold
