#include "parquet/stored_columns.hpp"

#include <parquet/column_page.h>
#include <parquet/column_reader.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/exact/shortest.hpp"
#include "parquet/scalars.hpp"
#include "parquet/spellers.hpp"
#include "table/records/decimals.hpp"
#include "table/records/raw_field.hpp"

namespace stratfold {
namespace {

// Notes whether the page in hand holds indices. A writer may give up its dictionary in the middle of a
// column, and not every footer says so.
class WatchedPages final : public parquet::PageReader {
 public:
  WatchedPages(std::unique_ptr<parquet::PageReader> pages, bool& holds_indices)
      : pages_(std::move(pages)), holds_indices_(holds_indices) {}

  std::shared_ptr<parquet::Page> NextPage() override {
    std::shared_ptr<parquet::Page> page = pages_->NextPage();
    if (page &&
        (page->type() == parquet::PageType::DATA_PAGE || page->type() == parquet::PageType::DATA_PAGE_V2)) {
      const parquet::Encoding::type encoding = static_cast<const parquet::DataPage&>(*page).encoding();
      holds_indices_ =
          encoding == parquet::Encoding::RLE_DICTIONARY || encoding == parquet::Encoding::PLAIN_DICTIONARY;
    }
    return page;
  }
  void set_max_page_header_size(std::uint32_t size) override { pages_->set_max_page_header_size(size); }

 private:
  std::unique_ptr<parquet::PageReader> pages_;
  bool& holds_indices_;
};

struct StoredChunk {
  const parquet::ColumnDescriptor& column;
  parquet::RowGroupReader& group;
  int leaf;
  arrow::MemoryPool& memory;
};

// The values of a flat column, a page at a time.
template <class Type>
class ChunkValues {
 public:
  using Value = typename Type::c_type;

  explicit ChunkValues(const StoredChunk& chunk)
      : reader_(std::static_pointer_cast<parquet::TypedColumnReader<Type>>(parquet::ColumnReader::Make(
            &chunk.column,
            std::make_unique<WatchedPages>(chunk.group.GetColumnPageReader(chunk.leaf), holds_indices_),
            &chunk.memory))) {}

  // Of the page from which the next rows come.
  bool holds_indices() { return reader_->HasNext() && holds_indices_; }

  // These two fill the first of `items`, as far as the page goes, and return those rows.
  std::span<Value> read(std::span<Value> items) {
    levels_.resize(std::max(levels_.size(), items.size()));
    std::int64_t found = 0;
    const std::int64_t rows =
        reader_->ReadBatch(std::ssize(items), levels_.data(), nullptr, items.data(), &found);
    return spread(items, rows, found, Value());
  }
  // A null has the index -1.
  std::span<std::int32_t> read_indices(std::span<std::int32_t> items, std::span<const Value>& dictionary) {
    levels_.resize(std::max(levels_.size(), items.size()));
    std::int64_t found = 0;
    const Value* entries = nullptr;
    std::int32_t size = 0;
    const std::int64_t rows = reader_->ReadBatchWithDictionary(std::ssize(items), levels_.data(), nullptr,
                                                               items.data(), &found, &entries, &size);
    dictionary = {entries, static_cast<std::size_t>(size)};
    std::uint32_t outside = 0;
    for (const std::int32_t index : items.first(static_cast<std::size_t>(found)))
      outside |= static_cast<std::uint32_t>(index) >= static_cast<std::uint32_t>(size);
    if (outside) throw parquet::ParquetException("an index is not in its dictionary");
    return spread(items, rows, found, -1);
  }

  // Of the rows last read.
  bool has_nulls() const { return has_nulls_; }
  bool is_null(std::size_t row) const { return has_nulls_ && levels_[row] == 0; }

 private:
  // Parquet stores no value for a null, so this moves each value to its row.
  template <class Item>
  std::span<Item> spread(std::span<Item> items, std::int64_t rows, std::int64_t found, Item null) {
    has_nulls_ = found < rows;
    if (rows <= 0 || (has_nulls_ && std::count(levels_.begin(), levels_.begin() + rows, 1) != found))
      throw_wrong_row_count();
    for (auto row = static_cast<std::size_t>(rows), next = static_cast<std::size_t>(found); next < row--;)
      items[row] = levels_[row] == 0 ? null : items[--next];
    return items.first(static_cast<std::size_t>(rows));
  }

  bool holds_indices_ = false;
  std::shared_ptr<parquet::TypedColumnReader<Type>> reader_;
  std::vector<std::int16_t> levels_;
  bool has_nulls_ = false;
};

std::string raw_field_of(std::int64_t number) {
  return std::to_string(number);
}

std::string raw_field_of(const parquet::ByteArray& bytes) {
  std::string text;
  append_bytes(text, std::string_view(bytes));
  return text;
}

// Each batch brings the texts of the values that occur in it, or all the texts if they are few and short.
template <class Type>
class CodedColumn final : public StoredColumn {
 public:
  explicit CodedColumn(const StoredChunk& chunk) : values_(chunk) {}

  std::size_t fitting_rows(std::size_t rows, std::size_t most_bytes) override {
    if (waiting_.size() < rows) read_ahead(rows, most_bytes);
    rows = std::min(rows, waiting_.size());
    if (rows * longest_ <= most_bytes) return rows;
    std::size_t fitting = 0;
    for (std::size_t bytes = 0; fitting < rows && bytes < most_bytes; ++fitting)
      bytes += texts_[place_of(waiting_[fitting])].size();
    return fitting;
  }

  void write(std::size_t rows, BatchWriter& writer) override {
    codes_.resize(rows);
    const bool is_short = texts_.size() * (longest_ + 1) <= 2048;
    writer.end_with_codes(codes_, is_short ? code_by_place(writer) : code_by_occurrence(writer));
    waiting_ = waiting_.subspan(rows);
  }

 private:
  using Value = typename Type::c_type;

  // What a text is in the batch in hand.
  struct Entry {
    std::uint32_t bytes = 0;  // with a separator; 0 if no row has had it
    std::uint16_t code = 0;
  };

  static std::size_t place_of(std::int32_t index) { return static_cast<std::uint32_t>(index) + 1U; }

  // These two add the texts, fill in the codes, and return about how many bytes those stand for.
  std::uint64_t code_by_place(BatchWriter& writer) {
    for (const std::string& own : texts_) writer.add_text([&](std::string& text) { text += own; });
    std::ranges::transform(waiting_.first(codes_.size()), codes_.begin(),
                           [](std::int32_t index) { return static_cast<std::uint16_t>(place_of(index)); });
    return codes_.size() * (texts_[codes_.front()].size() + 1);
  }

  std::uint64_t code_by_occurrence(BatchWriter& writer) {
    entries_.resize(texts_.size());
    const std::int32_t* const indices = waiting_.data();
    Entry* const entries = entries_.data();
    const std::span codes(codes_);
    std::uint64_t expanded_bytes = 0;
    for (std::size_t row = 0; row < codes.size(); ++row) {
      Entry& entry = entries[place_of(indices[row])];
      if (entry.bytes == 0) [[unlikely]]
        entry = add_entry(place_of(indices[row]), writer);
      codes[row] = entry.code;
      expanded_bytes += entry.bytes;
    }
    for (const std::size_t place : in_batch_) entries[place] = {};
    in_batch_.clear();
    return expanded_bytes;
  }

  [[gnu::noinline]] Entry add_entry(std::size_t place, BatchWriter& writer) {
    in_batch_.push_back(place);
    const std::size_t code = writer.add_text([&](std::string& text) { text += texts_[place]; });
    return {static_cast<std::uint32_t>(texts_[place].size() + 1), static_cast<std::uint16_t>(code)};
  }

  std::int32_t add_text(const Value& value) {
    longest_ = std::max(longest_, texts_.emplace_back(raw_field_of(value)).size());
    return static_cast<std::int32_t>(texts_.size() - 2);
  }

  void read_ahead(std::size_t rows, std::size_t most_bytes) {
    // Rows from plain pages are used up first, so that their texts do not pile up.
    if (!waiting_.empty() && texts_.size() > 1 + dictionary_size_) return;
    texts_.resize(1 + dictionary_size_);
    std::size_t size = waiting_.size();
    indices_.erase(indices_.begin(), indices_.end() - std::ssize(waiting_));
    indices_.resize(rows);
    for (std::size_t plain_bytes = 0; size < rows && plain_bytes < most_bytes;) {
      const std::span room = std::span(indices_).subspan(size);
      if (!values_.holds_indices()) {
        size += read_plain(room, plain_bytes);
      } else if (dictionary_size_ > 0 || texts_.size() == 1) {
        size += read_indices(room);
      } else {
        break;  // the texts of plain pages are where the dictionary's belong
      }
    }
    indices_.resize(size);
    waiting_ = indices_;
  }

  std::size_t read_indices(std::span<std::int32_t> room) {
    std::span<const Value> dictionary;
    const std::size_t rows = values_.read_indices(room, dictionary).size();
    if (std::exchange(dictionary_size_, dictionary.size()) == 0) {
      for (const Value& value : dictionary) add_text(value);
    }
    return rows;
  }

  // A few at a time, since their size is not known.
  std::size_t read_plain(std::span<std::int32_t> room, std::size_t& bytes) {
    std::array<Value, 64> buffer{};
    const std::span plain = values_.read(std::span(buffer).first(std::min(buffer.size(), room.size())));
    for (std::size_t row = 0; row < plain.size(); ++row) {
      room[row] = values_.is_null(row) ? -1 : add_text(plain[row]);
      bytes += texts_[place_of(room[row])].size();
    }
    return plain.size();
  }

  ChunkValues<Type> values_;
  // Those of a null, of the dictionary's entries, and of the waiting rows from plain pages.
  std::vector<std::string> texts_{std::string(null_field)};
  std::size_t dictionary_size_ = 0;
  std::size_t longest_ = null_field.size();
  std::vector<std::int32_t> indices_;
  std::span<const std::int32_t> waiting_;  // the last of them, which no batch has had
  std::vector<Entry> entries_;             // for each text
  std::vector<std::size_t> in_batch_;
  std::vector<std::uint16_t> codes_;
};

// Whether all the numbers are decimals of so many places and 32 bits, such as prices. No two decimals of 15
// digits have the same double, so one that gives a number back is its shortest; and a quotient of exact
// operands is the double nearest to it.
bool find_units(std::span<const double> numbers, int places, std::int32_t* units) {
  const auto power = static_cast<double>(short_power(places));
  std::uint64_t differences = 0;
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    // The sum has the nearest whole number in its last bits.
    units[row] = static_cast<std::int32_t>(std::bit_cast<std::int64_t>(numbers[row] * power + 0x1.8p52));
    differences |=
        std::bit_cast<std::uint64_t>(units[row] / power) ^ std::bit_cast<std::uint64_t>(numbers[row]);
  }
  return differences == 0;
}

template <class Type>
class DecimalColumn final : public StoredColumn {
 public:
  DecimalColumn(const StoredChunk& chunk, int scale) : values_(chunk), scale_(scale) {}

  void write(std::size_t rows, BatchWriter& writer) override {
    numbers_.resize(rows);
    nulls_.clear();
    for (std::size_t size = 0; size < rows;) {
      const std::size_t more = values_.read(std::span(numbers_).subspan(size)).size();
      for (std::size_t row = 0; values_.has_nulls() && row < more; ++row) {
        if (values_.is_null(row)) nulls_.push_back(size + row);
      }
      size += more;
    }
    short_units_.resize(rows);
    if (nulls_.empty() && find_short_units())
      return writer.end_with_decimals(short_units_, scale_, are_floats);
    write_each(writer);
  }

 private:
  using Value = typename Type::c_type;
  static constexpr bool are_floats = std::is_floating_point_v<Value>;

  bool find_short_units() {
    if constexpr (std::is_same_v<Value, double>) {
      for (const double number : std::span(numbers_).first(std::min<std::size_t>(numbers_.size(), 16)))
        scale_ = std::max(scale_, shortest_decimal(number).value_or(ShortDecimal()).scale);
      return scale_ <= 9 && find_units(numbers_, scale_, short_units_.data());
    } else if constexpr (!are_floats) {
      std::ranges::transform(numbers_, short_units_.begin(),
                             [](Value units) { return static_cast<std::int32_t>(units); });
      return std::ranges::equal(numbers_, short_units_);
    } else {
      return false;
    }
  }

  void write_each(BatchWriter& writer) {
    units_.resize(numbers_.size());
    scales_.resize(numbers_.size());
    if constexpr (are_floats) {
      find_shortest(writer);
    } else {
      std::ranges::copy(numbers_, units_.begin());
      std::ranges::fill(scales_, static_cast<std::int8_t>(scale_));
    }
    const std::size_t null = writer.add_text([](std::string& text) { text += null_field; });
    for (const std::size_t row : nulls_) put_text(row, null);
    writer.end_with_decimals(units_, scales_, are_floats);
  }

  void find_shortest(BatchWriter& writer) {
    int greatest = 0;
    std::int64_t* const units = units_.data();
    std::int8_t* const scales = scales_.data();
    const std::span<const Value> numbers = numbers_;
    for (std::size_t row = 0; row < numbers.size(); ++row) {
      if (const std::optional<ShortDecimal> decimal = shortest_decimal(numbers[row])) {
        units[row] = decimal->units;
        scales[row] = static_cast<std::int8_t>(decimal->scale);
        greatest = std::max(greatest, decimal->scale);
      } else {
        put_text(row, writer.add_text([&](std::string& text) { append_float(text, numbers[row]); }));
      }
    }
    scale_ = greatest;
  }

  void put_text(std::size_t row, std::size_t text) {
    units_[row] = static_cast<std::int64_t>(text);
    scales_[row] = Decimals::is_text;
  }

  ChunkValues<Type> values_;
  int scale_;  // for floats, the one that the next batch is likely to have
  std::vector<Value> numbers_;
  std::vector<std::size_t> nulls_;
  std::vector<std::int32_t> short_units_;
  std::vector<std::int64_t> units_;
  std::vector<std::int8_t> scales_;
};

// Whether it is stored as little more than indices into a dictionary.
bool has_few_values(const StoredChunk& chunk) {
  const auto stored = chunk.group.metadata()->ColumnChunk(chunk.leaf);
  return stored->has_dictionary_page() &&
         stored->total_uncompressed_size() - 4096 <= 2 * stored->num_values();
}

template <class Type>
std::unique_ptr<StoredColumn> open_integers(const StoredChunk& chunk, bool as_decimals) {
  const parquet::LogicalType& type = *chunk.column.logical_type();
  const bool is_whole =
      type.is_none() || (type.is_int() && static_cast<const parquet::IntLogicalType&>(type).is_signed());
  if (as_decimals && is_whole) return std::make_unique<DecimalColumn<Type>>(chunk, 0);
  if (as_decimals && type.is_decimal())
    return std::make_unique<DecimalColumn<Type>>(
        chunk, static_cast<const parquet::DecimalLogicalType&>(type).scale());
  return is_whole && has_few_values(chunk) ? std::make_unique<CodedColumn<Type>>(chunk) : nullptr;
}

}  // namespace

std::unique_ptr<StoredColumn> open_stored_column(const ParquetInput& input, parquet::RowGroupReader& group,
                                                 const protocol::ColumnOrder& column) {
  if (!column.leaf || column.form != protocol::as_stored) return nullptr;
  const parquet::SchemaDescriptor& schema = *input.footer().schema();
  const StoredChunk chunk{*schema.Column(*column.leaf), group, *column.leaf, input.memory()};
  if (!schema.GetColumnRoot(chunk.leaf)->is_primitive() || chunk.column.max_repetition_level() > 0)
    return nullptr;
  const parquet::Type::type stored = chunk.column.physical_type();
  const parquet::LogicalType& type = *chunk.column.logical_type();
  if (stored == parquet::Type::INT32) return open_integers<parquet::Int32Type>(chunk, column.as_decimals);
  if (stored == parquet::Type::INT64) return open_integers<parquet::Int64Type>(chunk, column.as_decimals);
  if (stored == parquet::Type::BYTE_ARRAY && (type.is_string() || type.is_none()) && has_few_values(chunk))
    return std::make_unique<CodedColumn<parquet::ByteArrayType>>(chunk);
  if (!column.as_decimals || !type.is_none()) return nullptr;
  if (stored == parquet::Type::DOUBLE) return std::make_unique<DecimalColumn<parquet::DoubleType>>(chunk, 0);
  if (stored == parquet::Type::FLOAT) return std::make_unique<DecimalColumn<parquet::FloatType>>(chunk, 0);
  return nullptr;
}

}  // namespace stratfold
