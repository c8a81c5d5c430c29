// A file's columns as trees, with what their writer says of them outside Parquet's schema: in Arrow's schema,
// and in the metadata of pandas, polars, Spark and Hugging Face.
#pragma once

#include <arrow/type.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/metadata.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "parquet/json.hpp"
#include "table/parquet/protocol.hpp"

namespace stratfold {

// Keys of the metadata.
inline const std::string arrow_schema_key = "ARROW:schema";
inline const std::string pandas_key = "pandas";
inline const std::string spark_schema_key = "org.apache.spark.sql.parquet.row.metadata";

// All that is known of a leaf's values beyond their stored type. At most one of the first three is set.
struct LeafMeaning {
  std::optional<arrow::TimeUnit::type> duration_unit;
  std::string period_frequency;
  std::string zone;  // of timestamps, which are then stored in UTC
  std::string enum_members;
  std::vector<std::string> class_names;
  bool is_category = false;
  bool is_wide_integer = false;

  std::string units() const;
};

// A column, or a part of one. A list has one child, and a map one struct of its key and its value.
struct ColumnTree {
  enum class Kind : std::uint8_t { leaf, structure, list, map };

  Kind kind = Kind::leaf;
  std::shared_ptr<arrow::Field> field;  // its name, whether it may be null, and its writer's type
  std::vector<ColumnTree> children = {};

  // Of a leaf:
  int number = 0;
  parquet::schema::NodePtr stored = {};
  bool has_values = true;  // false if the footer shows that it has only nulls
  LeafMeaning meaning = {};

  bool repeats() const { return kind == Kind::list || kind == Kind::map; }
  // In the order in which they are stored.
  void list_leaves(std::vector<const ColumnTree*>& leaves) const;
};

struct FileSchema {
  // Throws Error if Arrow cannot read a map.
  FileSchema(const parquet::FileMetaData& footer, std::shared_ptr<const arrow::KeyValueMetadata> keys,
             std::int64_t rows);

  Json json_at(const std::string& key) const { return {metadata->Get(key).ValueOr("")}; }
  std::vector<const ColumnTree*> leaves() const;

  std::shared_ptr<const arrow::KeyValueMetadata> metadata;
  std::shared_ptr<arrow::Schema> arrow_schema;  // null if the writer kept none that Arrow can read
  std::shared_ptr<parquet::schema::GroupNode> root;
  std::vector<ColumnTree> columns;
  std::vector<Json> pandas_columns;  // for each column; empty if pandas says nothing of it
  std::vector<std::string> index_columns;
  std::optional<protocol::RangeIndex> range_index;
};

// For the tool.
protocol::Schema describe(const FileSchema& schema);

}  // namespace stratfold
