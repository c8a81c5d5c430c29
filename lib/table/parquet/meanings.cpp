#include "table/parquet/meanings.hpp"

#include <algorithm>

#include "base/text/unicode.hpp"
#include "table/parquet/file.hpp"

namespace stratfold {
namespace {

// A file that does not name its classes, or has plain text for an enum, contradicts no other.
bool contradict(const auto& one, const auto& other) {
  return !one.empty() && !other.empty() && one != other;
}

void check_meaning(const protocol::Meaning& own, const std::string& name, const Layout& layout,
                   const protocol::Meaning& other, const Layout& other_layout, const TableRequest* of_rows) {
  const auto refuse = [&](const std::string& difference, Cures cures) {
    throw Error(layout.file, 0,
                concat("the column ", quote(name), " has ", difference, " in ", place(other_layout.file)),
                std::move(cures));
  };
  if (contradict(own.units, other.units))
    refuse(concat(own.units, ", but there are ", other.units), {"write all the files with the same units"});
  if (contradict(own.enum_members, other.enum_members))
    refuse("other members than the enum", {"give it one enum in all the files, or cast it to text"});
  if (contradict(own.class_names, other.class_names)) {
    Cures cures{"give it the same class names in all the files"};
    const std::string by_names = concat(printable(name, 40), ".name");
    if (!of_rows) cures.insert(cures.begin(), "go by the names, as in " + by_names);
    if (of_rows && !of_rows->copying)
      cures.push_back(
          concat("give ", by_names, " and the other columns to --keep-together, in place of --duplicates"));
    refuse(concat("the class names ", quote_some(own.class_names, 5), ", but they are ",
                  quote_some(other.class_names, 5)),
           std::move(cures));
  }
}

// What matters of each of the field's leaves: where the names of classes are read, their numbers do not.
std::vector<protocol::Meaning> meanings_of(const Layout& layout, const Field& field) {
  const ParquetFile* const file = layout.parquet;
  if (!file) return {};
  const FieldSource source = source_of(file->columns(), layout, field, TableRequest());
  std::vector<protocol::Meaning> meanings;
  for (const protocol::Leaf* leaf : source.leaves) {
    const bool is_named = (source.columns.front().form & protocol::by_class_name) != 0;
    meanings.push_back(is_named ? protocol::Meaning() : leaf->meaning);
  }
  return meanings;
}

}  // namespace

bool is_pandas_index(const Layout& layout, std::size_t column) {
  const ParquetFile* const file = layout.parquet;
  return file && std::ranges::count(file->columns().index_columns, layout.names[column]) > 0;
}

std::optional<std::string> named_range_index(const Layout& layout) {
  const ParquetFile* const file = layout.parquet;
  if (!file || !file->range_index() || file->range_index()->name.empty()) return std::nullopt;
  const std::vector<std::string> names = file->names();
  return names.size() > layout.width ? std::optional(to_nfc(names.back())) : std::nullopt;
}

std::optional<std::string> time_of_periods(const Layout& layout, const TableRequest& request) {
  for (const Field& field : layout.binding.fields) {
    if (field.use == Field::watched || field.for_time_part ||
        request.selection.uses[field.use].type != ColumnUse::Type::time)
      continue;
    const std::vector<protocol::Meaning> meanings = meanings_of(layout, field);
    if (meanings.size() == 1 && meanings[0].units.starts_with("periods")) return layout.names[field.column];
  }
  return std::nullopt;
}

bool has_class_names(const Layout& layout, std::size_t column) {
  const ParquetFile* const file = layout.parquet;
  return file && !leaves_of_class_name(file->columns(), layout.names[column] + ".name").empty();
}

void TableMeanings::add(const Layout& layout, const TableRequest& request) {
  const ParquetFile* const file = layout.parquet;
  if (!file || std::exchange(last_, &file->columns()) == &file->columns()) return;
  if (request.copying || request.selection.compares_rows) {
    std::map<std::string, std::size_t> namesakes;
    for (std::size_t column = 0; column < layout.width; ++column) {
      const std::string name = fold_case(layout.names[column]);
      add(in_rows_[{name, namesakes[name]++}], layout, {Field::watched, column}, &request);
    }
  }
  // The files of an audit may have their columns in use in other places.
  std::map<std::size_t, std::size_t> fields_of_use;
  for (const Field& field : layout.binding.fields)
    add(in_use_[{field.use, fields_of_use[field.use]++}], layout, field, nullptr);
}

void TableMeanings::add(Known& known, const Layout& layout, const Field& field, const TableRequest* of_rows) {
  const std::vector<protocol::Meaning> meanings = meanings_of(layout, field);
  if (std::ranges::count(meanings, protocol::Meaning()) == std::ssize(meanings)) return;
  if (!known.layout) known = {meanings, &layout};
  for (std::size_t leaf = 0; leaf < std::min(meanings.size(), known.meanings.size()); ++leaf)
    check_meaning(meanings[leaf], layout.names[field.column], layout, known.meanings[leaf], *known.layout,
                  of_rows);
}

void check_meanings(const Layout& first, std::span<const Field> first_fields, const Layout& layout,
                    std::span<const Field> fields) {
  for (std::size_t index = 0; index < fields.size() && !first_fields.empty(); ++index) {
    const std::vector<protocol::Meaning> own = meanings_of(layout, fields[index]);
    const std::vector<protocol::Meaning> other =
        meanings_of(first, first_fields[index % first_fields.size()]);
    if (own.size() == 1 && other.size() == 1)
      check_meaning(own.front(), layout.names[fields[index].column], layout, other.front(), first, nullptr);
  }
}

}  // namespace stratfold
