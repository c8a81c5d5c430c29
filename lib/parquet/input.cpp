#include "parquet/input.hpp"

#include "base/io/sniff.hpp"

namespace stratfold {
namespace {

struct stat status_of(const Descriptor& file) {
  struct stat status {};
  if (fstat(file.get(), &status) != 0) throw_system_error("the file", "read");
  return status;
}

}  // namespace

ParquetInput::ParquetInput(Descriptor file, LimitedMemory& memory)
    : memory_(memory),
      status_(status_of(file)),
      file_(checked(arrow::io::ReadableFile::Open(file.release(), &memory))),
      size_(static_cast<std::uint64_t>(checked(file_->GetSize()))),
      budget_(size_) {
  memory.allow_for(size_);
  footer_ = stored_reader()->metadata();
  check_footer();
  metadata_ = footer_->key_value_metadata() ? footer_->key_value_metadata()->Copy()
                                            : arrow::key_value_metadata({}, {});
}

const FileSchema& ParquetInput::schema() const {
  const std::lock_guard lock(mutex_);
  if (!schema_) schema_.emplace(*footer_, metadata_, rows_);
  return *schema_;
}

bool ParquetInput::has_schema_of(const ParquetInput& other) const {
  return metadata_->keys() == other.metadata_->keys() && metadata_->values() == other.metadata_->values() &&
         (rows_ == other.rows_ || !metadata_->Contains(pandas_key)) &&
         footer_->schema()->schema_root()->Equals(other.footer_->schema()->schema_root().get());
}

bool ParquetInput::is(const Descriptor& file) const {
  const auto marks = [](const struct stat& status) {
    return std::tuple(status.st_dev, status.st_ino, status.st_size, status.st_mtim.tv_sec,
                      status.st_mtim.tv_nsec);
  };
  return marks(status_) == marks(status_of(file));
}

void ParquetInput::check_footer() {
  if (footer_->is_encryption_algorithm_set()) throw Error(diagnose_encrypted_parquet());
  for (int index = 0; index < footer_->num_row_groups(); ++index) {
    const std::int64_t more = footer_->RowGroup(index)->num_rows();
    if (more < 0 || more > INT64_MAX - rows_) throw_wrong_row_count();
    rows_ += more;
  }
  // Some writers count the rows only in the row groups.
  if (rows_ != footer_->num_rows() && footer_->num_rows() != 0) throw_wrong_row_count();
  constexpr std::uint64_t bytes_around_footer = 12;
  if (rows_ > 0 && footer_->num_columns() > 0 && size_ <= footer_->size() + bytes_around_footer) {
    throw Error("this is the summary of a Parquet dataset, whose rows are in other files",
                {"leave it out, and give those files"});
  }
  budget_.check_count(rows_);
}

parquet::ReaderProperties ParquetInput::reader_properties() const {
  parquet::ReaderProperties properties(&memory_);
  properties.enable_buffered_stream();  // else a column of a row group is read at once
  properties.set_page_checksum_verification(true);
  return properties;
}

std::uint64_t ParquetInput::bytes_of_rows(std::int64_t rows) const {
  const double share = static_cast<double>(rows) / static_cast<double>(rows_);
  return static_cast<std::uint64_t>(share * static_cast<double>(size_));
}

std::unique_ptr<parquet::ParquetFileReader> ParquetInput::stored_reader() const {
  return parquet::ParquetFileReader::Open(file_, reader_properties(), footer_);
}

std::unique_ptr<parquet::arrow::FileReader> ParquetInput::array_reader(
    parquet::ArrowReaderProperties properties) {
  const std::lock_guard lock(mutex_);
  // The reader has no setting for this.
  const auto keys = std::const_pointer_cast<arrow::KeyValueMetadata>(footer_->key_value_metadata());
  while (keys && keys->Contains(arrow_schema_key)) check(keys->Delete(arrow_schema_key));
  properties.set_pre_buffer(false);
  properties.set_use_threads(false);
  properties.set_arrow_extensions_enabled(true);  // tells a UUID from other bytes
  parquet::arrow::FileReaderBuilder builder;
  check(builder.Open(file_, reader_properties(), footer_));
  return checked(builder.memory_pool(&memory_)->properties(properties)->Build());
}

void throw_wrong_row_count() {
  throw parquet::ParquetException("its counts of rows disagree");
}

}  // namespace stratfold
