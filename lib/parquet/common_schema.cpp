#include "parquet/common_schema.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "base/text/ascii.hpp"

namespace stratfold {
namespace {

using parquet::schema::GroupNode;
using parquet::schema::PrimitiveNode;

const PrimitiveNode& stored_type(const ColumnTree& leaf) {
  return static_cast<const PrimitiveNode&>(*leaf.stored);
}

// Some writers annotate a signed integer of its stored width, and others do not.
std::shared_ptr<const parquet::LogicalType> annotation_of(const PrimitiveNode& node) {
  const bool is_plain = node.logical_type()->Equals(*parquet::LogicalType::Int(32, true)) ||
                        node.logical_type()->Equals(*parquet::LogicalType::Int(64, true));
  return is_plain ? parquet::LogicalType::None() : node.logical_type();
}

int length_of(const PrimitiveNode& node) {
  return node.physical_type() == parquet::Type::FIXED_LEN_BYTE_ARRAY ? node.type_length() : -1;
}

bool have_same_type(const ColumnTree& one, const ColumnTree& other) {
  if (one.kind != other.kind) return false;
  if (one.kind != ColumnTree::Kind::leaf) return true;
  const PrimitiveNode& a = stored_type(one);
  const PrimitiveNode& b = stored_type(other);
  return a.physical_type() == b.physical_type() && length_of(a) == length_of(b) &&
         annotation_of(a)->Equals(*annotation_of(b)) && one.meaning.units() == other.meaning.units() &&
         one.meaning.enum_members == other.meaning.enum_members;
}

bool has_only_nulls(const ColumnTree& tree) {
  return tree.kind == ColumnTree::Kind::leaf && !tree.has_values;
}

std::string type_name(const ColumnTree& tree) {
  if (!tree.meaning.units().empty()) return tree.meaning.units();
  if (!tree.meaning.enum_members.empty()) return "an enum";
  return printable(tree.field->type()->ToString(), 60);
}

[[noreturn]] void refuse_column(const std::string& path, const std::string& difference) {
  throw Error(concat("the column ", quote(path), ' ', difference),
              {"give the files of a split the same columns, of the same types"});
}

// The place in `other` of each member of `own`, where a name that stands twice goes by its turn. `prefix` is
// the path of the struct and a dot, or empty.
std::vector<std::size_t> match_members(std::span<const ColumnTree> own, std::span<const ColumnTree> other,
                                       const std::string& prefix) {
  std::multimap<std::string_view, std::size_t> unmatched;
  for (std::size_t place = 0; place < other.size(); ++place)
    unmatched.emplace(other[place].field->name(), place);
  std::vector<std::size_t> places;
  for (const ColumnTree& member : own) {
    const auto [match, end] = unmatched.equal_range(member.field->name());
    if (match == end)
      refuse_column(prefix + member.field->name(), "is in the files before this one, but not here");
    places.push_back(match->second);
    unmatched.erase(match);
  }
  if (!unmatched.empty())
    refuse_column(concat(prefix, unmatched.begin()->first), "is here, but not in the files before this one");
  return places;
}

// Calls `visit` for each child of `own` with its match in `other`, and its path. A map's key and value go by
// their places, as a list's item does.
void each_child(auto& own, const ColumnTree& other, const std::string& path, const auto& visit) {
  if (own.kind == ColumnTree::Kind::list) return visit(own.children.front(), other.children.front(), path);
  if (own.kind == ColumnTree::Kind::map) {
    for (const std::size_t place : {0U, 1U})
      visit(own.children.front().children.at(place), other.children.front().children.at(place), path);
    return;
  }
  const std::vector<std::size_t> places = match_members(own.children, other.children, path + '.');
  for (std::size_t place = 0; place < places.size(); ++place) {
    visit(own.children[place], other.children[places[place]],
          concat(path, '.', own.children[place].field->name()));
  }
}

struct Changes {
  bool nullability = false;
  bool type = false;
};

void widen(ColumnTree& common, const ColumnTree& input, const std::string& path, Changes& changes) {
  const bool is_nullable = common.field->nullable() || input.field->nullable();
  changes.nullability |= is_nullable != common.field->nullable();
  if (have_same_type(common, input)) {
    common.has_values |= input.has_values;
    common.meaning.is_category |= input.meaning.is_category;
    each_child(common, input, path, [&](ColumnTree& own, const ColumnTree& other, const std::string& within) {
      widen(own, other, within, changes);
    });
  } else if (has_only_nulls(common) && (!has_only_nulls(input) || common.stored->logical_type()->is_null())) {
    common = input;
    changes.type = true;
  } else if (!has_only_nulls(input)) {
    refuse_column(path, concat("holds ", type_name(input), ", but ", type_name(common),
                               " in the files before this one"));
  }
  if (is_nullable != common.field->nullable()) common.field = common.field->WithNullable(true);
}

// In the form that the format recommends.
parquet::schema::NodePtr stored_node(const ColumnTree& tree, const std::string& name) {
  const auto repetition =
      tree.field->nullable() ? parquet::Repetition::OPTIONAL : parquet::Repetition::REQUIRED;
  const auto& notes = tree.field->metadata();
  const auto id = notes ? parse_count(notes->Get("PARQUET:field_id").ValueOr("")) : std::nullopt;
  const int field_id = id ? static_cast<int>(*id) : -1;
  if (tree.kind == ColumnTree::Kind::leaf) {
    const PrimitiveNode& node = stored_type(tree);
    return PrimitiveNode::Make(name, repetition, node.logical_type(), node.physical_type(), length_of(node),
                               field_id);
  }
  const auto repeated = [&](const std::string& wrapper, const parquet::schema::NodeVector& fields,
                            auto annotation) {
    return GroupNode::Make(name, repetition,
                           {GroupNode::Make(wrapper, parquet::Repetition::REPEATED, fields)}, annotation,
                           field_id);
  };
  const ColumnTree& item = tree.children.front();
  if (tree.kind == ColumnTree::Kind::list)
    return repeated("list", {stored_node(item, "element")}, parquet::LogicalType::List());
  if (tree.kind == ColumnTree::Kind::map) {
    return repeated("key_value",
                    {stored_node(item.children.at(0), "key"), stored_node(item.children.at(1), "value")},
                    parquet::LogicalType::Map());
  }
  parquet::schema::NodeVector members;
  for (const ColumnTree& member : tree.children) members.push_back(stored_node(member, member.field->name()));
  return GroupNode::Make(name, repetition, members, nullptr, field_id);
}

std::shared_ptr<arrow::Field> arrow_field(const ColumnTree& tree) {
  if (tree.kind == ColumnTree::Kind::leaf) return tree.field;
  arrow::FieldVector children;
  for (const ColumnTree& child : tree.children) children.push_back(arrow_field(child));
  if (tree.kind == ColumnTree::Kind::structure) return tree.field->WithType(arrow::struct_(children));
  if (tree.kind == ColumnTree::Kind::map)
    return tree.field->WithType(std::make_shared<arrow::MapType>(children.front()));
  const arrow::DataType& type = *tree.field->type();
  if (type.id() == arrow::Type::FIXED_SIZE_LIST) {
    const int size = static_cast<const arrow::FixedSizeListType&>(type).list_size();
    return tree.field->WithType(arrow::fixed_size_list(children.front(), size));
  }
  return tree.field->WithType(type.id() == arrow::Type::LARGE_LIST ? arrow::large_list(children.front())
                                                                   : arrow::list(children.front()));
}

// A definition level counts the steps on the way to a value that are taken: one for each part that may be
// null and is not, and one for each list that is not empty. `definitions` has the outputs' level for each
// level of the input so far, and `level` is the outputs' level at which `common` is reached.
void add_routes(const ColumnTree& common, const ColumnTree& input, std::vector<std::int16_t> definitions,
                std::int16_t level, std::vector<LeafRoute>& routes) {
  if (input.field->nullable()) definitions.push_back(level);
  if (common.field->nullable()) ++level;
  if (!have_same_type(common, input)) {
    if (!has_only_nulls(input)) throw Error("this file changed while it was being read", {"try again"});
    std::vector<const ColumnTree*> leaves;
    common.list_leaves(leaves);
    routes.insert(routes.end(), leaves.size(), {input.number, false, false, definitions});
    return;
  }
  if (common.kind == ColumnTree::Kind::leaf) {
    definitions.push_back(level);
    return routes.push_back({input.number, input.meaning.is_category, true, std::move(definitions)});
  }
  if (common.repeats()) definitions.push_back(level++);
  each_child(common, input, {},
             [&](const ColumnTree& own, const ColumnTree& other, const std::string& /*path*/) {
               add_routes(own, other, definitions, level, routes);
             });
}

}  // namespace

CommonSchema::CommonSchema(FileSchema first)
    : schema_(std::move(first)), is_changed_(schema_.columns.size()) {}

void CommonSchema::add(const FileSchema& input) {
  const std::vector<std::size_t> places = match_members(schema_.columns, input.columns, {});
  for (std::size_t column = 0; column < places.size(); ++column) {
    const ColumnTree& own = input.columns[places[column]];
    Changes changes;
    widen(schema_.columns[column], own, own.field->name(), changes);
    if (changes.nullability || changes.type) is_changed_[column] = true;
    if (changes.type) schema_.pandas_columns[column] = input.pandas_columns[places[column]];
    is_retyped_ |= changes.type;
  }
}

bool CommonSchema::is_changed() const {
  return std::ranges::count(is_changed_, true) > 0;
}

parquet::schema::NodePtr CommonSchema::stored_column(std::size_t column) const {
  const ColumnTree& tree = schema_.columns[column];
  return is_changed_[column] ? stored_node(tree, tree.field->name())
                             : schema_.root->field(static_cast<int>(column));
}

std::shared_ptr<arrow::Field> CommonSchema::arrow_column(std::size_t column) const {
  return is_changed_[column] || !schema_.arrow_schema ? arrow_field(schema_.columns[column])
                                                      : schema_.arrow_schema->field(static_cast<int>(column));
}

std::vector<LeafRoute> CommonSchema::routes_from(const FileSchema& input) const {
  const std::vector<std::size_t> places = match_members(schema_.columns, input.columns, {});
  std::vector<LeafRoute> routes;
  for (std::size_t column = 0; column < places.size(); ++column)
    add_routes(schema_.columns[column], input.columns[places[column]], {}, 0, routes);
  return routes;
}

}  // namespace stratfold
