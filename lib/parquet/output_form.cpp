#include "parquet/output_form.hpp"

#include <arrow/ipc/writer.h>
#include <arrow/type.h>
#include <arrow/util/base64.h>
#include <arrow/util/key_value_metadata.h>

#include <algorithm>

namespace stratfold {
namespace {

using parquet::Encoding;
using parquet::schema::GroupNode;

// A type of added column, as each program calls it.
struct AddedType {
  parquet::Type::type stored;
  const std::shared_ptr<arrow::DataType>& (*in_arrow)();
  std::string_view in_spark;
};

constexpr AddedType text_type{parquet::Type::BYTE_ARRAY, arrow::utf8, "string"};
constexpr AddedType fold_type{parquet::Type::INT32, arrow::int32, "integer"};
constexpr AddedType index_type{parquet::Type::INT64, arrow::int64, "long"};

struct AddedColumn {
  std::string name;
  AddedType type;
};

std::vector<AddedColumn> added_columns(const FileSchema& inputs, const protocol::CopyOrder& order) {
  std::vector<AddedColumn> added;
  added.reserve(order.constant_columns.size() + order.part_columns.size() + 1);
  for (const std::string& name : order.constant_columns) added.push_back({name, text_type});
  for (const std::string& name : order.part_columns)
    added.push_back({name, order.names_are_numbers ? fold_type : text_type});
  if (!order.index) return added;
  // As pandas does, where the index has no name or that of a column.
  std::string name = *order.index;
  const auto is_taken = [&] {
    return name.empty() || inputs.root->FieldIndex(name) >= 0 ||
           std::ranges::count(added, name, &AddedColumn::name) > 0;
  };
  for (int level = 0; is_taken(); ++level) name = concat("__index_level_", level, "__");
  added.insert(added.begin(), {name, index_type});
  return added;
}

// A range index describes no part, so it is dropped, or replaced by the first added column.
Json for_pandas(Json pandas, const CommonSchema& inputs, const protocol::CopyOrder& order,
                std::span<const AddedColumn> added) {
  const std::vector<Json> levels = pandas["index_columns"].items();
  std::vector<Json> index = levels;
  std::erase_if(index, [](const Json& level) { return !level.string(); });
  if (order.index) index.push_back(Json::of_string(added.front().name));
  if (order.index || index.size() != levels.size())
    pandas = pandas.with("index_columns", Json::of_items(index));

  std::vector<Json> entries = inputs.schema().pandas_columns;
  std::erase_if(entries, [](const Json& entry) { return entry.text.empty(); });
  if (order.index) {
    entries.push_back(
        Json::of_members({{"name", order.index->empty() ? Json{"null"} : Json::of_string(*order.index)},
                          {"field_name", Json::of_string(added.front().name)},
                          {"pandas_type", Json::of_string("int64")},
                          {"numpy_type", Json::of_string("int64")},
                          {"metadata", {"null"}}}));
  }
  if (order.index || inputs.is_retyped()) pandas = pandas.with("columns", Json::of_items(entries));

  // pandas would fail to turn the name of an added column into a number, a date or a tuple.
  const std::vector<Json> labels = pandas["column_indexes"].items();
  const bool labels_are_text =
      labels.empty() || (labels.size() == 1 && labels.front()["pandas_type"].string() == "unicode");
  const bool adds_labels = added.size() > (order.index ? 1 : 0);
  return adds_labels && !labels_are_text ? pandas.with("column_indexes", Json::of_items({})) : pandas;
}

// Spark sees only the columns that its own schema lists.
Json for_spark(const Json& spark, std::span<const AddedColumn> added) {
  std::vector<Json> fields = spark["fields"].items();
  for (const auto& [name, type] : added) {
    fields.push_back(Json::of_members({{"name", Json::of_string(name)},
                                       {"type", Json::of_string(type.in_spark)},
                                       {"nullable", {"true"}},
                                       {"metadata", {"{}"}}}));
  }
  return spark.with("fields", Json::of_items(fields));
}

// Given a schema of Arrow's that lacks a column, polars would not see the column, and pyarrow would ignore
// the schema. pyarrow takes the other metadata from within this schema.
std::string for_arrow(const CommonSchema& inputs, std::span<const AddedColumn> added,
                      const arrow::KeyValueMetadata& metadata) {
  const FileSchema& schema = inputs.schema();
  arrow::FieldVector fields;
  for (std::size_t column = 0; column < schema.columns.size(); ++column)
    fields.push_back(inputs.arrow_column(column));
  for (const auto& [name, type] : added) fields.push_back(arrow::field(name, type.in_arrow()));
  const bool has_own = schema.arrow_schema && schema.arrow_schema->metadata();
  const auto within = has_own ? schema.arrow_schema->metadata()->Copy() : arrow::key_value_metadata({}, {});
  for (const std::string& key : {pandas_key, spark_schema_key}) {
    if (metadata.Contains(key)) {
      check(within->Set(key, checked(metadata.Get(key))));
    } else if (within->Contains(key) && schema.metadata->Contains(key)) {
      check(within->Delete(key));
    }
  }
  return arrow::util::base64_encode(
      checked(arrow::ipc::SerializeSchema(*arrow::schema(fields, within)))->ToString());
}

std::shared_ptr<const arrow::KeyValueMetadata> output_metadata(const CommonSchema& inputs,
                                                               const protocol::CopyOrder& order,
                                                               std::span<const AddedColumn> added) {
  const FileSchema& schema = inputs.schema();
  const std::shared_ptr<arrow::KeyValueMetadata> metadata = schema.metadata->Copy();
  if (metadata->Contains(pandas_key))
    check(metadata->Set(pandas_key, for_pandas(schema.json_at(pandas_key), inputs, order, added).text));
  if (metadata->Contains(spark_schema_key) && inputs.is_retyped()) check(metadata->Delete(spark_schema_key));
  if (metadata->Contains(spark_schema_key) && !added.empty())
    check(metadata->Set(spark_schema_key, for_spark(schema.json_at(spark_schema_key), added).text));
  const bool is_outdated = !added.empty() || inputs.is_changed() || !metadata->Equals(*schema.metadata);
  if (schema.arrow_schema ? is_outdated : inputs.is_retyped())
    check(metadata->Set(arrow_schema_key, for_arrow(inputs, added, *metadata)));
  return metadata->size() > 0 ? metadata : nullptr;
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

void check_copyable(const FileSchema& input) {
  for (const ColumnTree& column : input.columns) {
    std::vector<const ColumnTree*> leaves;
    column.list_leaves(leaves);
    for (const ColumnTree* leaf : leaves) {
      if (leaf->meaning.is_wide_integer) throw Error(protocol::diagnose_wide_integers(column.field->name()));
      if (leaf->stored->logical_type()->is_valid()) continue;
      throw Error(concat("the column ", quote(column.field->name()),
                         " has a logical type that this version of Arrow does not know, and so cannot write"),
                  {"drop the column, or build stratfold with a newer Arrow"});
    }
  }
}

OutputForm::OutputForm(const CommonSchema& inputs, const protocol::CopyOrder& order) {
  const FileSchema& first = inputs.schema();
  const std::vector<AddedColumn> added = added_columns(first, order);
  metadata = output_metadata(inputs, order, added);
  parquet::schema::NodeVector fields;
  for (std::size_t column = 0; column < first.columns.size(); ++column)
    fields.push_back(inputs.stored_column(column));
  for (const auto& [name, type] : added) {
    const bool is_text = type.stored == parquet::Type::BYTE_ARRAY;
    fields.push_back(parquet::schema::PrimitiveNode::Make(
        name, parquet::Repetition::OPTIONAL,
        is_text ? parquet::LogicalType::String() : parquet::LogicalType::None(), type.stored));
  }
  schema = std::static_pointer_cast<GroupNode>(
      GroupNode::Make(first.root->name(), first.root->repetition(), fields));
}

std::shared_ptr<parquet::WriterProperties> writer_properties(const ParquetInput& input,
                                                             const CommonSchema& inputs,
                                                             const OutputForm& form,
                                                             std::span<const LeafRoute> routes) {
  const parquet::FileMetaData& footer = input.footer();
  parquet::WriterProperties::Builder builder;
  builder.memory_pool(&input.memory())->version(footer.version());
  if (footer.num_row_groups() == 0) return builder.build();
  parquet::SchemaDescriptor written;
  written.Init(form.schema);
  const std::vector<const ColumnTree*> leaves = inputs.schema().leaves();
  for (std::size_t leaf = 0; leaf < routes.size(); ++leaf) {
    const auto chunk = footer.RowGroup(0)->ColumnChunk(routes[leaf].leaf);
    const parquet::ColumnDescriptor& column = *written.Column(static_cast<int>(leaf));
    if (leaf == 0) builder.compression(chunk->compression());  // for the added columns
    builder.compression(column.path(), chunk->compression());
    if (routes[leaf].has_same_type) builder.encoding(column.path(), encoding_of_values(*chunk));
    // Only a dictionary of text can be written as it was. fastparquet would take any other for the members of
    // the category, and expect it to be the same in every row group.
    const bool has_dictionary = leaves[leaf]->meaning.is_category
                                    ? column.physical_type() == parquet::Type::BYTE_ARRAY
                                    : dictionary_sufficed(*chunk);
    if (!has_dictionary) builder.disable_dictionary(column.path());
  }
  return builder.build();
}

}  // namespace stratfold
