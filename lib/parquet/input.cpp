#include "parquet/input.hpp"

#include <arrow/type.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/arrow/schema.h>

#include <sstream>

#include "base/io/sniff.hpp"

namespace stratfold {
namespace {

void list_leaves(const parquet::arrow::SchemaField& field, protocol::Leaf leaf,
                 std::vector<protocol::Leaf>& leaves) {
  using Into = protocol::PathStep::Into;
  if (field.is_leaf()) leaves.at(static_cast<std::size_t>(field.column_index)) = leaf;
  const arrow::Type::type type = field.field->type()->id();
  const Into into = type == arrow::Type::STRUCT ? Into::member
                    : type == arrow::Type::MAP  ? Into::map
                                                : Into::list;
  const bool in_map = !leaf.path.empty() && leaf.path.back().into == Into::map;
  if (!in_map) leaf.path.push_back({into});
  for (const parquet::arrow::SchemaField& child : field.children) {
    if (!in_map && into == Into::member) leaf.path.back().name = child.field->name();
    list_leaves(child, leaf, leaves);
  }
}

}  // namespace

ParquetInput::ParquetInput(Descriptor file, LimitedMemory& memory)
    : memory_(memory),
      file_(checked(arrow::io::ReadableFile::Open(file.release(), &memory))),
      size_(static_cast<std::uint64_t>(checked(file_->GetSize()))),
      budget_(size_) {
  memory.allow_for(size_);
  footer_ = stored_reader()->metadata();
  check_footer();
}

void ParquetInput::check_footer() const {
  if (footer_->is_encryption_algorithm_set()) throw Error(diagnose_encrypted_parquet());
  std::int64_t rows = 0;
  for (int index = 0; index < footer_->num_row_groups(); ++index) {
    const std::int64_t more = footer_->RowGroup(index)->num_rows();
    if (more < 0 || more > footer_->num_rows() - rows) throw_wrong_row_count();
    rows += more;
  }
  if (rows != footer_->num_rows()) throw_wrong_row_count();
  budget_.check_count(rows);
}

parquet::ReaderProperties ParquetInput::reader_properties() const {
  parquet::ReaderProperties properties(&memory_);
  properties.enable_buffered_stream();  // else a column of a row group is read at once
  properties.set_page_checksum_verification(true);
  return properties;
}

std::uint64_t ParquetInput::bytes_of_rows(std::int64_t rows) const {
  const double share = static_cast<double>(rows) / static_cast<double>(footer_->num_rows());
  return static_cast<std::uint64_t>(share * static_cast<double>(size_));
}

std::unique_ptr<parquet::ParquetFileReader> ParquetInput::stored_reader() const {
  return parquet::ParquetFileReader::Open(file_, reader_properties(), footer_);
}

std::unique_ptr<parquet::arrow::FileReader> ParquetInput::array_reader(
    parquet::ArrowReaderProperties properties) {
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

protocol::Description ParquetInput::describe() {
  protocol::Description description;
  description.rows = static_cast<std::uint64_t>(footer_->num_rows());
  description.leaves.resize(static_cast<std::size_t>(footer_->num_columns()));
  const auto reader = array_reader(parquet::ArrowReaderProperties());
  for (const parquet::arrow::SchemaField& field : reader->manifest().schema_fields) {
    list_leaves(field, {description.columns.size()}, description.leaves);
    description.columns.push_back(field.field->name());
  }
  // Without the root, whose name only tells who wrote the file.
  std::ostringstream schema;
  const parquet::schema::GroupNode& root = *footer_->schema()->group_node();
  for (int index = 0; index < root.field_count(); ++index)
    parquet::schema::PrintSchema(root.field(index).get(), schema);
  description.schema = schema.str() + '\n';
  return description;
}

void throw_wrong_row_count() {
  throw parquet::ParquetException("its counts of rows disagree");
}

}  // namespace stratfold
