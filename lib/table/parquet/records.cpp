#include "table/parquet/records.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "table/jsonl/canonical.hpp"
#include "table/jsonl/object_reader.hpp"
#include "table/parquet/batch.hpp"
#include "table/parquet/paths.hpp"

namespace stratfold {
namespace {

class ParquetRecords final : public Records {
 public:
  ParquetRecords(const protocol::Schema& schema, const Layout& layout, const TableRequest& request)
      : part_(part_column(layout, request)),
        batch_(schema),
        whole_row_(whole_row(schema, layout, request)),
        is_nested_(schema.columns.size() + 1),
        vectors_(layout.binding.fields.size()) {
    for (const protocol::Leaf& leaf : schema.leaves) is_nested_[leaf.column] = !leaf.path.empty();
    Layout by_paths = layout;
    for (std::size_t index = 0; index < layout.binding.fields.size(); ++index) {
      const FieldSource source = source_of(schema, layout, layout.binding.fields[index], request);
      if (!is_nested_[source.columns.front().number]) {
        flat_fields_.emplace_back(index, source.columns.front());
        continue;
      }
      NestedFields& nested = nested_[source.columns.front().form];
      nested.fields.push_back(index);
      nested.columns.insert(nested.columns.end(), source.columns.begin(), source.columns.end());
      by_paths.names[layout.binding.fields[index].column] = source.path;
    }
    for (auto& [form, nested] : nested_) {
      sort_distinct(nested.columns);
      nested.objects.emplace(by_paths, request, nested.fields);
    }
  }

  void start(const Chunk& chunk, std::uint32_t chunk_number) override {
    batch_.start(chunk.text);
    chunk_number_ = chunk_number;
    first_ = size_ = 0;
  }

  bool next() override {
    first_ += size_;
    size_ = std::min(batch_.rows() - first_, most_records);
    if (size_ == 0) return false;
    for (const auto& [index, column] : flat_fields_) vectors_[index] = batch_.values(column, first_, size_);
    bad_.clear();
    for (auto& [form, nested] : nested_) read_nested(nested);
    sort_distinct(bad_);
    return true;
  }

  std::uint32_t lines() const override { return batch_.rows(); }
  std::uint64_t count_rows(const Chunk& chunk, std::uint32_t chunk_number) override {
    start(chunk, chunk_number);
    return batch_.rows();
  }
  std::size_t size() const override { return size_; }
  Vector field(std::size_t index) const override { return vectors_[index]; }
  Place place(std::size_t record) const override {
    return {chunk_number_, first_ + static_cast<std::uint32_t>(record)};
  }

  bool all_regular() const override { return bad_.empty(); }
  bool is_regular(std::size_t record) const override { return !std::ranges::binary_search(bad_, record); }
  Shape shape(std::size_t record) const override { return is_regular(record) ? Shape::sound : Shape::bad; }
  Diagnostic fault(std::size_t record) const override {
    for (auto& [form, nested] : nested_) {
      if (!read_object(nested, first_ + record)) return nested.objects->fault();
    }
    throw std::logic_error("a sound row was taken for bad");
  }

  // A row has no text of its own, so this is its values with commas between them.
  std::string show(std::size_t record) const override {
    std::string line;
    for (const FormedColumn column : batch_.columns()) {
      const std::string_view value = batch_.value(column, first_ + record);
      if (column != batch_.columns().front()) line += ',';
      line += (is_surely_missing(value) ? missing_spelling(value) : value).substr(0, most_shown_bytes);
    }
    return line;
  }

  const std::vector<std::string_view>& all_fields(std::size_t record) override {
    if (batch_.columns().size() < whole_row_.size()) throw std::logic_error("whole rows were not read");
    const std::size_t row = first_ + record;
    fields_.clear();
    canonical_texts_.resize(is_nested_.size());
    for (const FormedColumn column : whole_row_) {
      std::string_view value = batch_.value(column, row);
      if (is_nested_[column.number]) {
        value = value == "null" ? null_field
                                : canonical_texts_[column.number].assign(canonical_.of(value).value());
      }
      if (column.number != part_) fields_.push_back(value);
    }
    return fields_;
  }

 private:
  // So many are decoded at once, to stay in the first cache.
  static constexpr std::uint32_t most_records = 1024;
  static constexpr std::size_t most_shown_bytes = 200;

  // The fields that are found in nested columns of one form.
  struct NestedFields {
    std::vector<std::size_t> fields;
    std::vector<FormedColumn> columns;
    std::optional<ObjectReader> objects;
    SliceBuffer values;
  };

  // False if the row is bad.
  bool read_object(NestedFields& nested, std::size_t row) const {
    return nested.objects->read(batch_.as_object(nested.columns, row)) == ObjectReader::Outcome::sound;
  }

  void read_nested(NestedFields& nested) {
    nested.values.clear();
    for (std::size_t record = 0; record < size_; ++record) {
      const bool sound = read_object(nested, first_ + record);
      if (!sound) bad_.push_back(record);
      for (std::size_t i = 0; i < nested.fields.size(); ++i)
        nested.values.push_back(sound ? nested.objects->raw(i) : absent_field);
    }
    nested.values.pad();
    for (std::size_t i = 0; i < nested.fields.size(); ++i)
      vectors_[nested.fields[i]] = Vector::of_texts(nested.values.slices(i, nested.fields.size()));
  }

  const std::optional<std::size_t> part_;
  mutable ColumnBatch batch_;
  const std::vector<FormedColumn> whole_row_;
  std::vector<bool> is_nested_;  // for each of the file's columns, and for the range index
  std::vector<std::pair<std::size_t, FormedColumn>> flat_fields_;
  mutable std::map<protocol::Form, NestedFields> nested_;

  std::uint32_t chunk_number_ = 0;
  std::uint32_t first_ = 0;  // the chunk's row that is record 0
  std::uint32_t size_ = 0;
  std::vector<Vector> vectors_;
  std::vector<std::size_t> bad_;

  CanonicalJson canonical_;
  std::vector<std::string> canonical_texts_;
  std::vector<std::string_view> fields_;
};

}  // namespace

std::unique_ptr<Records> parquet_records(const protocol::Schema& schema, const Layout& layout,
                                         const TableRequest& request) {
  return std::make_unique<ParquetRecords>(schema, layout, request);
}

}  // namespace stratfold
