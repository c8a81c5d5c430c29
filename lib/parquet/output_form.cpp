#include "parquet/output_form.hpp"

#include <arrow/ipc/writer.h>
#include <arrow/type.h>
#include <arrow/util/base64.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/arrow/schema.h>

#include <algorithm>

namespace stratfold {
namespace {

using parquet::Encoding;
using parquet::schema::GroupNode;

parquet::schema::NodePtr new_column(const std::string& name, bool numbers) {
  return parquet::schema::PrimitiveNode::Make(
      name, parquet::Repetition::OPTIONAL,
      numbers ? parquet::LogicalType::None() : parquet::LogicalType::String(),
      numbers ? parquet::Type::INT32 : parquet::Type::BYTE_ARRAY);
}

std::shared_ptr<GroupNode> with_new_columns(const GroupNode& root, const protocol::CopyOrder& order) {
  parquet::schema::NodeVector fields;
  for (int index = 0; index < root.field_count(); ++index) fields.push_back(root.field(index));
  for (const std::string& name : order.new_columns)
    fields.push_back(new_column(name, order.names_are_numbers));
  return std::static_pointer_cast<GroupNode>(GroupNode::Make(root.name(), root.repetition(), fields));
}

// Given a schema of Arrow's that lacks a column, polars would not see the column, and pyarrow would ignore
// the schema.
std::shared_ptr<const arrow::KeyValueMetadata> with_new_columns(const arrow::KeyValueMetadata& metadata,
                                                                std::shared_ptr<arrow::Schema> schema,
                                                                const protocol::CopyOrder& order) {
  for (const std::string& name : order.new_columns) {
    const auto field = arrow::field(name, order.names_are_numbers ? arrow::int32() : arrow::utf8());
    schema = checked(schema->AddField(schema->num_fields(), field));
  }
  const std::shared_ptr<arrow::KeyValueMetadata> changed = metadata.Copy();
  const std::string bytes = checked(arrow::ipc::SerializeSchema(*schema))->ToString();
  check(changed->Set(arrow_schema_key, arrow::util::base64_encode(bytes)));
  return changed;
}

// fastparquet writes no schema of Arrow's, and dictionaries only for the categories of pandas.
bool dictionaries_are_categories(const arrow::KeyValueMetadata* metadata) {
  return metadata && !metadata->Contains(arrow_schema_key) &&
         metadata->Get("pandas").ValueOr("").find("\"categorical\"") != std::string::npos;
}

// A writer that gave up on its dictionary says so in the counts of its pages, if it keeps those.
bool dictionary_sufficed(const parquet::ColumnChunkMetaData& chunk) {
  const auto is_indices = [](Encoding::type encoding) {
    return encoding == Encoding::PLAIN_DICTIONARY || encoding == Encoding::RLE_DICTIONARY;
  };
  return std::ranges::any_of(chunk.encodings(), is_indices) &&
         std::ranges::all_of(chunk.encoding_stats(), [&](const parquet::PageEncodingStats& pages) {
           return pages.page_type == parquet::PageType::DICTIONARY_PAGE || is_indices(pages.encoding);
         });
}

Encoding::type encoding_of_values(const parquet::ColumnChunkMetaData& chunk) {
  constexpr std::array special{Encoding::DELTA_BYTE_ARRAY, Encoding::DELTA_LENGTH_BYTE_ARRAY,
                               Encoding::DELTA_BINARY_PACKED, Encoding::BYTE_STREAM_SPLIT};
  const auto* const found = std::ranges::find_first_of(special, chunk.encodings());
  return found == special.end() ? Encoding::PLAIN : *found;
}

}  // namespace

OutputForm::OutputForm(const ParquetInput& input, const protocol::CopyOrder& order)
    : metadata(input.footer().key_value_metadata()) {
  const parquet::SchemaDescriptor& stored = *input.footer().schema();
  parquet::arrow::SchemaManifest manifest;
  check(parquet::arrow::SchemaManifest::Make(&stored, metadata, parquet::ArrowReaderProperties(), &manifest));
  const bool all_are = dictionaries_are_categories(metadata.get());
  for (int leaf = 0; leaf < stored.num_columns(); ++leaf) {
    const arrow::Type::type type = manifest.column_index_to_field.at(leaf)->field->type()->id();
    is_category.push_back(stored.Column(leaf)->physical_type() == parquet::Type::BYTE_ARRAY &&
                          (all_are || type == arrow::Type::DICTIONARY));
  }
  schema = with_new_columns(*stored.group_node(), order);
  if (manifest.origin_schema && !order.new_columns.empty())
    metadata = with_new_columns(*metadata, manifest.origin_schema, order);
}

std::shared_ptr<parquet::WriterProperties> writer_properties(const ParquetInput& input,
                                                             const OutputForm& form) {
  const parquet::FileMetaData& footer = input.footer();
  parquet::WriterProperties::Builder builder;
  builder.memory_pool(&input.memory())->version(footer.version());
  for (int leaf = 0; leaf < footer.num_columns() && footer.num_row_groups() > 0; ++leaf) {
    const auto chunk = footer.RowGroup(0)->ColumnChunk(leaf);
    const auto path = footer.schema()->Column(leaf)->path();
    if (leaf == 0) builder.compression(chunk->compression());  // for the new columns
    builder.compression(path, chunk->compression())->encoding(path, encoding_of_values(*chunk));
    if (!form.is_category[static_cast<std::size_t>(leaf)] && !dictionary_sufficed(*chunk))
      builder.disable_dictionary(path);
  }
  return builder.build();
}

}  // namespace stratfold
