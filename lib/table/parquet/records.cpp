#include "table/parquet/records.hpp"

#include <algorithm>
#include <cstring>
#include <memory_resource>
#include <stdexcept>

#include "table/jsonl/canonical.hpp"
#include "table/jsonl/object_reader.hpp"
#include "table/parquet/batch.hpp"
#include "table/parquet/paths.hpp"

namespace stratfold {
namespace {

class ParquetRecords final : public Records {
 public:
  ParquetRecords(const protocol::Description& file, const Layout& layout, const TableRequest& request)
      : layout_(layout),
        part_(part_column(layout, request)),
        batch_(file),
        is_nested_(file.columns.size()),
        slices_(layout.fields.size()),
        bounds_(layout.fields.size()) {
    for (const protocol::Leaf& leaf : file.leaves) is_nested_[leaf.column] = !leaf.path.empty();
    for (std::size_t index = 0; index < layout.fields.size(); ++index) {
      const std::size_t column = layout.fields[index].column;
      (column < is_nested_.size() && !is_nested_[column] ? flat_fields_ : nested_fields_).push_back(index);
    }
    for (const int index : leaves_in_use(file, layout)) {
      const std::size_t column = file.leaves[static_cast<std::size_t>(index)].column;
      if (is_nested_[column] && (nested_columns_.empty() || nested_columns_.back() != column))
        nested_columns_.push_back(column);
    }
    if (!nested_fields_.empty()) objects_.emplace(layout, request, nested_fields_);
  }

  void start(const Chunk& chunk, std::uint32_t chunk_number) override {
    batch_.start(chunk.text);
    chunk_number_ = chunk_number;
    first_ = size_ = 0;
    shown_.release();
  }

  bool next() override {
    first_ += size_;
    size_ = std::min(batch_.rows() - first_, most_records);
    if (size_ == 0) return false;
    for (const std::size_t index : flat_fields_)
      slices_[index] = batch_.values(layout_.fields[index].column, first_, size_, bounds_[index]);
    bad_.clear();
    if (objects_) read_nested();
    return true;
  }

  std::uint32_t lines() const override { return batch_.rows(); }
  std::uint64_t count_rows(const Chunk& chunk, std::uint32_t chunk_number) override {
    start(chunk, chunk_number);
    return batch_.rows();
  }
  std::size_t size() const override { return size_; }
  Slices field(std::size_t index) const override { return slices_[index]; }
  Place place(std::size_t record) const override {
    return {chunk_number_, first_ + static_cast<std::uint32_t>(record)};
  }

  bool all_regular() const override { return bad_.empty(); }
  bool is_regular(std::size_t record) const override { return !std::ranges::binary_search(bad_, record); }
  Shape shape(std::size_t record) const override { return is_regular(record) ? Shape::sound : Shape::bad; }
  Diagnostic fault(std::size_t record) const override {
    objects_->read(batch_.as_object(nested_columns_, first_ + record));
    return objects_->fault();
  }

  // A row has no text of its own, so this is its values with commas between them. The row's number is kept
  // just before it, for row_of.
  std::string_view text(std::size_t record) const override {
    const std::size_t row = first_ + record;
    line_.assign(reinterpret_cast<const char*>(&row), sizeof row);
    for (const std::size_t column : batch_.columns()) {
      const std::string_view value = batch_.value(column, row);
      if (column != batch_.columns().front()) line_ += ',';
      line_ += (is_surely_missing(value) ? missing_spelling(value) : value).substr(0, most_shown_bytes);
    }
    char* const kept = static_cast<char*>(shown_.allocate(line_.size(), 1));
    return {kept + sizeof row, line_.copy(kept, line_.size()) - sizeof row};
  }

  const std::vector<std::string_view>& fields_in_use(std::string_view text) override {
    const std::size_t row = row_of(text);
    fields_.resize(layout_.fields.size());
    for (const std::size_t index : flat_fields_)
      fields_[index] = batch_.value(layout_.fields[index].column, row);
    if (objects_) objects_->read(batch_.as_object(nested_columns_, row));
    for (std::size_t i = 0; i < nested_fields_.size(); ++i) fields_[nested_fields_[i]] = objects_->raw(i);
    return fields_;
  }

  const std::vector<std::string_view>& all_fields(std::string_view text) override {
    if (batch_.columns().size() != is_nested_.size()) throw std::logic_error("whole rows were not read");
    const std::size_t row = row_of(text);
    fields_.clear();
    canonical_texts_.resize(is_nested_.size());
    for (const std::size_t column : batch_.columns()) {
      std::string_view value = batch_.value(column, row);
      if (is_nested_[column])
        value = value == "null" ? null_field : canonical_texts_[column].assign(canonical_.of(value).value());
      if (column != part_) fields_.push_back(value);
    }
    return fields_;
  }

 private:
  // So many are decoded at once, to stay in the first cache.
  static constexpr std::uint32_t most_records = 1024;
  static constexpr std::size_t most_shown_bytes = 200;

  static std::size_t row_of(std::string_view text) {
    std::size_t row = 0;
    std::memcpy(&row, text.data() - sizeof row, sizeof row);
    return row;
  }

  void read_nested() {
    nested_values_.clear();
    for (std::size_t record = 0; record < size_; ++record) {
      const std::string_view object = batch_.as_object(nested_columns_, first_ + record);
      const bool sound = objects_->read(object) == ObjectReader::Outcome::sound;
      if (!sound) bad_.push_back(record);
      for (std::size_t i = 0; i < nested_fields_.size(); ++i)
        nested_values_.push_back(sound ? objects_->raw(i) : absent_field);
    }
    nested_values_.pad();
    for (std::size_t i = 0; i < nested_fields_.size(); ++i)
      slices_[nested_fields_[i]] = nested_values_.slices(i, nested_fields_.size());
  }

  const Layout& layout_;
  const std::optional<std::size_t> part_;
  mutable ColumnBatch batch_;
  std::vector<bool> is_nested_;  // for each of the file's columns
  std::vector<std::size_t> flat_fields_;
  std::vector<std::size_t> nested_fields_;
  std::vector<std::size_t> nested_columns_;  // that those fields are in
  mutable std::optional<ObjectReader> objects_;

  std::uint32_t chunk_number_ = 0;
  std::uint32_t first_ = 0;  // the chunk's row that is record 0
  std::uint32_t size_ = 0;
  std::vector<Slices> slices_;
  std::vector<std::vector<std::uint32_t>> bounds_;
  SliceBuffer nested_values_;
  std::vector<std::size_t> bad_;

  mutable std::string line_;
  mutable std::pmr::monotonic_buffer_resource shown_;  // the texts that have been given for this chunk
  CanonicalJson canonical_;
  std::vector<std::string> canonical_texts_;
  std::vector<std::string_view> fields_;
};

}  // namespace

std::unique_ptr<Records> parquet_records(const protocol::Description& file, const Layout& layout,
                                         const TableRequest& request) {
  return std::make_unique<ParquetRecords>(file, layout, request);
}

}  // namespace stratfold
