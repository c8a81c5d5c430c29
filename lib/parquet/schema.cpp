#include "parquet/schema.hpp"

#include <arrow/type_traits.h>
#include <parquet/arrow/schema.h>
#include <parquet/statistics.h>

#include <map>
#include <sstream>

#include "parquet/checked.hpp"

namespace stratfold {
namespace {

using Kind = ColumnTree::Kind;

// Presto and Trino wrote such maps until 2022.
void refuse_optional_map_keys(const parquet::SchemaDescriptor& schema) {
  for (int leaf = 0; leaf < schema.num_columns(); ++leaf) {
    const parquet::schema::Node& node = *schema.Column(leaf)->schema_node();
    const auto& entry = static_cast<const parquet::schema::GroupNode&>(*node.parent());
    if (node.is_required() || entry.field(0).get() != &node || !entry.parent() ||
        !entry.parent()->logical_type()->is_map())
      continue;
    throw Error(concat("the column ", quote(schema.GetColumnRoot(leaf)->name()),
                       " has a map whose keys may be null, which Parquet does not allow"),
                {"write the file again with DuckDB, or with a newer Presto or Trino"});
  }
}

bool has_values(const parquet::FileMetaData& footer, int leaf) {
  if (footer.schema()->Column(leaf)->logical_type()->is_null()) return false;
  for (int group = 0; group < footer.num_row_groups(); ++group) {
    const auto chunk = footer.RowGroup(group)->ColumnChunk(leaf);
    const auto statistics = chunk->is_stats_set() ? chunk->encoded_statistics() : nullptr;
    if (chunk->num_values() != (statistics && statistics->has_null_count ? statistics->null_count : 0))
      return true;
  }
  return false;
}

LeafMeaning meaning_in_arrow(const arrow::Field& field) {
  const auto note = [&](std::string_view key) {
    return field.metadata() ? field.metadata()->Get(key).ValueOr("") : "";
  };
  const arrow::DataType& type = *field.type();
  LeafMeaning meaning;
  if (type.id() == arrow::Type::DURATION)
    meaning.duration_unit = static_cast<const arrow::DurationType&>(type).unit();
  if (type.id() == arrow::Type::TIMESTAMP)
    meaning.zone = static_cast<const arrow::TimestampType&>(type).timezone();
  if (type.id() == arrow::Type::INT64 && note("ARROW:extension:name") == "pandas.period")
    meaning.period_frequency = Json{note("ARROW:extension:metadata")}["freq"].string().value_or("");
  meaning.enum_members = note("_PL_ENUM_VALUES2") + note("_PL_ENUM_VALUES");
  meaning.is_category = type.id() == arrow::Type::DICTIONARY;
  return meaning;
}

// Makes the trees of a file's columns.
class TreeMaker {
 public:
  TreeMaker(const parquet::FileMetaData& footer, bool has_wide_integers)
      : footer_(footer), has_wide_integers_(has_wide_integers) {}

  ColumnTree make(const parquet::arrow::SchemaField& field, int repetitions = 0) const {
    if (field.is_leaf()) return make_leaf(field);
    if (field.children.empty()) throw parquet::ParquetException("a group has no columns");
    const Kind kind = field.level_info.rep_level == repetitions       ? Kind::structure
                      : field.field->type()->id() == arrow::Type::MAP ? Kind::map
                                                                      : Kind::list;
    ColumnTree tree{kind, field.field};
    for (const auto& child : field.children) tree.children.push_back(make(child, field.level_info.rep_level));
    return tree;
  }

 private:
  ColumnTree make_leaf(const parquet::arrow::SchemaField& field) const {
    const parquet::ColumnDescriptor& stored = *footer_.schema()->Column(field.column_index);
    LeafMeaning meaning = meaning_in_arrow(*field.field);
    // Spark keeps these in UTC. Impala and Hive keep them on a local clock.
    if (stored.physical_type() == parquet::Type::INT96 && is_sparks_) meaning.zone = "UTC";
    meaning.is_wide_integer = has_wide_integers_ &&
                              stored.physical_type() == parquet::Type::FIXED_LEN_BYTE_ARRAY &&
                              stored.type_length() == 16 && stored.logical_type()->is_none();
    return {.field = field.field,
            .number = field.column_index,
            .stored = stored.schema_node(),
            .has_values = has_values(footer_, field.column_index),
            .meaning = std::move(meaning)};
  }

  const parquet::FileMetaData& footer_;
  const bool has_wide_integers_;
  const bool is_sparks_ =
      footer_.key_value_metadata() && (footer_.key_value_metadata()->Contains(spark_schema_key) ||
                                       footer_.key_value_metadata()->Contains("org.apache.spark.version"));
};

// fastparquet writes no schema of Arrow's, and Arrow's own says nothing of a category of numbers.
void add_pandas_meaning(ColumnTree& column, const Json& entry) {
  if (column.kind != Kind::leaf) return;
  const arrow::DataType& type = *column.field->type();
  const std::optional<std::string> pandas_type = entry["pandas_type"].string();
  LeafMeaning& meaning = column.meaning;
  meaning.is_category |= pandas_type == "categorical";
  if (type.id() == arrow::Type::TIME64 &&
      entry["numpy_type"].string().value_or("").starts_with("timedelta64"))
    meaning.duration_unit = static_cast<const arrow::TimeType&>(type).unit();
  if (type.id() == arrow::Type::TIMESTAMP && pandas_type == "datetimetz" &&
      (meaning.zone.empty() || meaning.zone == "UTC"))
    meaning.zone = entry["metadata"]["timezone"].string().value_or(meaning.zone);
}

void add_class_names(ColumnTree& tree, const Json& feature);

void add_class_names(std::vector<ColumnTree>& members, const Json& features) {
  std::map<std::string, Json> by_name;
  for (auto& member : features.members()) by_name.insert(std::move(member));
  for (ColumnTree& member : members) {
    if (const auto own = by_name.find(member.field->name()); own != by_name.end())
      add_class_names(member, own->second);
  }
}

// Hugging Face writes a list as an array of one feature, or as a sequence; and it stores a sequence of
// structs as a struct of lists. So the lists of the two are passed over each on their own.
void add_class_names(ColumnTree& tree, const Json& feature) {
  const std::optional<std::string> type = feature["_type"].string();
  if (const std::vector<Json> items = feature.items(); items.size() == 1)
    return add_class_names(tree, items.front());
  if (type && !feature["feature"].text.empty()) return add_class_names(tree, feature["feature"]);
  if (tree.kind == Kind::list) return add_class_names(tree.children.front(), feature);
  if (tree.kind == Kind::structure) return add_class_names(tree.children, feature);
  if (type != "ClassLabel" || !arrow::is_signed_integer(tree.field->type()->id())) return;
  for (const Json& name : feature["names"].items())
    tree.meaning.class_names.push_back(name.string().value_or(name.text));
}

// pandas ignores a range that is not as long as the table.
std::optional<protocol::RangeIndex> range_of_rows(const Json& index, std::int64_t rows) {
  const auto start = index["start"].integer();
  const auto stop = index["stop"].integer();
  const auto step = index["step"].integer();
  if (index["kind"].string() != "range" || !start || !stop || !step || step == 0) return std::nullopt;
  const auto is_inside = [&](std::int64_t row) {
    std::int64_t value = 0;
    return !__builtin_mul_overflow(row, *step, &value) && !__builtin_add_overflow(value, *start, &value) &&
           (*step > 0 ? value < *stop : value > *stop);
  };
  if (is_inside(rows) || (rows > 0 && !is_inside(rows - 1))) return std::nullopt;
  const Json name = index["name"];
  return protocol::RangeIndex{name.string().value_or(name.integer() ? name.text : ""), *start, *step};
}

void describe_leaves(const ColumnTree& tree, protocol::Leaf leaf, std::vector<protocol::Leaf>& leaves) {
  using Into = protocol::PathStep::Into;
  if (tree.kind == Kind::leaf) {
    const LeafMeaning& meaning = tree.meaning;
    leaf.number = tree.number;
    leaf.is_wide_integer = meaning.is_wide_integer;
    leaf.meaning = {meaning.units(), meaning.enum_members, meaning.class_names};
    if (!leaf.meaning.units.empty()) leaf.forms |= protocol::in_units;
    if (!meaning.zone.empty()) leaf.forms |= protocol::on_own_clock;
    if (!meaning.class_names.empty()) leaf.forms |= protocol::by_class_name;
    return leaves.push_back(std::move(leaf));
  }
  const Into into = tree.kind == Kind::structure ? Into::member
                    : tree.kind == Kind::map     ? Into::map
                                                 : Into::list;
  const bool in_map = !leaf.path.empty() && leaf.path.back().into == Into::map;
  if (!in_map) leaf.path.push_back({into});
  for (const ColumnTree& child : tree.children) {
    if (!in_map && into == Into::member) leaf.path.back().name = child.field->name();
    describe_leaves(child, leaf, leaves);
  }
}

}  // namespace

std::string LeafMeaning::units() const {
  std::ostringstream text;
  if (duration_unit) text << "durations in " << *duration_unit;
  if (!period_frequency.empty()) text << "periods of " << printable(period_frequency, 20);
  return text.str();
}

void ColumnTree::list_leaves(std::vector<const ColumnTree*>& leaves) const {
  if (kind == Kind::leaf) leaves.push_back(this);
  for (const ColumnTree& child : children) child.list_leaves(leaves);
}

FileSchema::FileSchema(const parquet::FileMetaData& footer,
                       std::shared_ptr<const arrow::KeyValueMetadata> keys, std::int64_t rows)
    : metadata(std::move(keys)),
      root(std::static_pointer_cast<parquet::schema::GroupNode>(footer.schema()->schema_root())) {
  const parquet::ArrowReaderProperties properties;
  parquet::arrow::SchemaManifest manifest;
  const arrow::Status status =
      parquet::arrow::SchemaManifest::Make(footer.schema(), metadata, properties, &manifest);
  if (!status.ok()) {
    refuse_optional_map_keys(*footer.schema());
    manifest = {};
    check(parquet::arrow::SchemaManifest::Make(footer.schema(), nullptr, properties, &manifest));
  }
  arrow_schema = manifest.origin_schema;
  const TreeMaker trees(footer, status.IsNotImplemented());
  for (const parquet::arrow::SchemaField& field : manifest.schema_fields)
    columns.push_back(trees.make(field));

  const Json pandas = json_at(pandas_key);
  std::map<std::string, Json> entries;
  for (Json& entry : pandas["columns"].items())
    entries[entry["field_name"].string().value_or("")] = std::move(entry);
  for (ColumnTree& column : columns) {
    pandas_columns.push_back(entries[column.field->name()]);
    add_pandas_meaning(column, pandas_columns.back());
  }
  for (const Json& index : pandas["index_columns"].items()) {
    if (const auto name = index.string()) index_columns.push_back(*name);
    if (const auto range = range_of_rows(index, rows)) range_index = range;
  }
  add_class_names(columns, json_at("huggingface")["info"]["features"]);
}

std::vector<const ColumnTree*> FileSchema::leaves() const {
  std::vector<const ColumnTree*> leaves;
  for (const ColumnTree& column : columns) column.list_leaves(leaves);
  return leaves;
}

protocol::Schema describe(const FileSchema& schema) {
  protocol::Schema described{.index_columns = schema.index_columns};
  // Without the root, whose name only tells who wrote the file.
  std::ostringstream declarations;
  for (const ColumnTree& column : schema.columns) {
    parquet::schema::PrintSchema(schema.root->field(static_cast<int>(described.columns.size())).get(),
                                 declarations);
    describe_leaves(column, {described.columns.size()}, described.leaves);
    described.columns.push_back(column.field->name());
  }
  described.declarations = declarations.str();
  return described;
}

}  // namespace stratfold
