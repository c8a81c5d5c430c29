#include "parquet/batches.hpp"

#include <arrow/record_batch.h>
#include <arrow/util/byte_size.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <unordered_map>

#include "base/io/threads.hpp"
#include "parquet/scalars.hpp"
#include "parquet/spellers.hpp"
#include "table/files/schedule.hpp"

namespace stratfold {
namespace {

// A code has 16 bits, and one more is needed for null.
constexpr std::int64_t most_batch_rows = 32'768;
// The tool copies some values, such as keys, for each row. So a batch is cut where the texts that its codes
// stand for reach this size.
constexpr std::int64_t most_expanded_bytes = 8 << 20;
// Each column of a batch has a cost of its own, so a batch of many columns is larger.
constexpr std::int64_t least_leaf_bytes = 1024;

struct Batch {
  std::shared_ptr<arrow::RecordBatch> columns;
  std::shared_ptr<arrow::RecordBatch> in_seconds;  // see Decoded
  std::int64_t first_row = 0;                      // in the file
};

std::vector<const arrow::DictionaryArray*> coded_columns(const arrow::RecordBatch& batch) {
  std::vector<const arrow::DictionaryArray*> coded;
  for (const auto& column : batch.columns()) {
    if (column->type_id() == arrow::Type::DICTIONARY)
      coded.push_back(static_cast<const arrow::DictionaryArray*>(column.get()));
  }
  return coded;
}

const arrow::BinaryArray& texts_of(const arrow::DictionaryArray& column) {
  return static_cast<const arrow::BinaryArray&>(*column.dictionary());
}

std::int64_t longest_text(const arrow::DictionaryArray& column) {
  std::int64_t longest = 0;
  for (std::int64_t index = 0; index < texts_of(column).length(); ++index)
    longest = std::max<std::int64_t>(longest, texts_of(column).value_length(index));
  return longest;
}

// Empty for a null.
std::optional<std::uint32_t> index_at(const arrow::DictionaryArray& column, std::int64_t row) {
  if (column.IsNull(row)) return std::nullopt;
  const auto index = static_cast<std::uint32_t>(column.GetValueIndex(row));
  if (index >= texts_of(column).length())
    throw parquet::ParquetException("an index is not in its dictionary");
  return index;
}

// Whether a flat column of text is stored as little more than indices into a dictionary. For any other, Arrow
// would build a dictionary as it reads, and copy it for each batch.
bool has_few_values(const parquet::FileMetaData& footer, int leaf) {
  const parquet::ColumnDescriptor& column = *footer.schema()->Column(leaf);
  const bool is_text = column.logical_type()->is_string() || column.logical_type()->is_none();
  if (column.physical_type() != parquet::Type::BYTE_ARRAY || !is_text ||
      !footer.schema()->GetColumnRoot(leaf)->is_primitive() || column.max_repetition_level() > 0)
    return false;
  for (int group = 0; group < footer.num_row_groups(); ++group) {
    const auto chunk = footer.RowGroup(group)->ColumnChunk(leaf);
    if (!chunk->has_dictionary_page() || chunk->total_uncompressed_size() - 4096 > 2 * chunk->num_values())
      return false;
  }
  return true;
}

// Decodes one row group after another, in batches of about the size that was asked for.
class BatchReader {
 public:
  BatchReader(ParquetInput& input, const protocol::ReadOrder& order)
      : footer_(input.footer()),
        leaves_(order.leaves),
        batch_bytes_(
            std::max(static_cast<std::int64_t>(order.batch_bytes), least_leaf_bytes * std::ssize(leaves_))) {
    parquet::ArrowReaderProperties properties;
    bool has_int96 = false;
    for (const int leaf : leaves_) {
      properties.set_read_dictionary(leaf, has_few_values(footer_, leaf));
      has_int96 |= footer_.schema()->Column(leaf)->physical_type() == parquet::Type::INT96;
    }
    readers_.push_back({input.array_reader(properties)});
    properties.set_coerce_int96_timestamp_unit(arrow::TimeUnit::SECOND);
    if (has_int96) readers_.push_back({input.array_reader(properties)});
  }

  // Empty at the end of the file.
  std::optional<Batch> next() {
    if (rows_taken_ == rows_decoded_ && !decode()) return std::nullopt;
    const std::int64_t rows = rows_to_take();
    Batch batch = decoded_;
    if (rows < rows_decoded_) {
      batch.columns = decoded_.columns->Slice(rows_taken_, rows);
      batch.in_seconds = decoded_.in_seconds->Slice(rows_taken_, rows);
    }
    rows_taken_ += rows;
    decoded_.first_row += rows;
    return batch;
  }

 private:
  struct Reader {
    std::unique_ptr<parquet::arrow::FileReader> file;
    std::unique_ptr<arrow::RecordBatchReader> group = {};
  };

  std::int64_t rows_to_take() const {
    const std::int64_t rest = rows_decoded_ - rows_taken_;
    if (rest * longest_row_ <= most_expanded_bytes) return rest;
    std::int64_t rows = 0;
    for (std::int64_t bytes = 0; rows < rest && bytes < most_expanded_bytes; ++rows) {
      for (const arrow::DictionaryArray* column : coded_) {
        if (const auto index = index_at(*column, rows_taken_ + rows))
          bytes += texts_of(*column).value_length(*index);
      }
    }
    return rows;
  }

  // False at the end of the file.
  bool decode() {
    while (rows_left_ == 0) {
      if (next_group_ == footer_.num_row_groups()) return false;
      open_group(next_group_++);
    }
    rows_taken_ = 0;
    rows_decoded_ = std::min({rows_, rows_in_footer_, rows_left_});
    rows_left_ -= rows_decoded_;
    if (leaves_.empty()) {
      decoded_.columns = decoded_.in_seconds =
          arrow::RecordBatch::Make(arrow::schema({}), rows_decoded_, arrow::ArrayVector());
      return true;
    }
    decoded_.columns = read(readers_.front(), rows_decoded_);
    decoded_.in_seconds = readers_.size() > 1 ? read(readers_.back(), rows_decoded_) : decoded_.columns;
    coded_ = coded_columns(*decoded_.columns);
    longest_row_ = 0;
    for (const arrow::DictionaryArray* column : coded_) longest_row_ += longest_text(*column);
    // Arrow copies the dictionaries each time, whatever the number of rows. So they are no part of the size
    // of a row, and the rows that are decoded at once may be as large as they are.
    std::int64_t dictionary_bytes = 0;
    for (const arrow::DictionaryArray* column : coded_)
      dictionary_bytes += arrow::util::TotalBufferSize(*column->dictionary());
    const std::int64_t row_bytes =
        (arrow::util::TotalBufferSize(*decoded_.columns) - dictionary_bytes) / rows_decoded_ + 1;
    rows_ = std::clamp<std::int64_t>(std::max(batch_bytes_, dictionary_bytes) / row_bytes, 1,
                                     std::min(4 * rows_, most_batch_rows));
    return true;
  }

  void open_group(int index) {
    const auto group = footer_.RowGroup(index);
    rows_left_ = group->num_rows();
    if (leaves_.empty() || rows_left_ == 0) return;
    double bytes = 1;
    for (const int leaf : leaves_) {
      const auto chunk = group->ColumnChunk(leaf);
      if (footer_.schema()->Column(leaf)->max_repetition_level() == 0 && chunk->num_values() != rows_left_)
        throw_wrong_row_count();
      bytes += std::abs(static_cast<double>(chunk->total_uncompressed_size()));
    }
    const double fitting = static_cast<double>(batch_bytes_) * static_cast<double>(rows_left_) / bytes;
    rows_in_footer_ = static_cast<std::int64_t>(std::clamp<double>(fitting, 1, most_batch_rows));
    for (Reader& reader : readers_) {
      reader.group.reset();
      reader.group = checked(reader.file->GetRecordBatchReader({index}, leaves_));
    }
  }

  static std::shared_ptr<arrow::RecordBatch> read(Reader& reader, std::int64_t rows) {
    reader.file->set_batch_size(rows);
    std::shared_ptr<arrow::RecordBatch> batch = checked(reader.group->Next());
    if (!batch || batch->num_rows() != rows) throw_wrong_row_count();
    check(batch->Validate());
    return batch;
  }

  const parquet::FileMetaData& footer_;
  const std::vector<int>& leaves_;
  const std::int64_t batch_bytes_;
  std::vector<Reader> readers_;
  int next_group_ = 0;
  std::int64_t rows_left_ = 0;  // in the row group
  // How many rows to decode at once, going by the last ones, and by the sizes in the footer. Neither is
  // enough: rows change, and the footer does not say what a dictionary expands to.
  std::int64_t rows_ = leaves_.empty() ? most_batch_rows : 16;
  std::int64_t rows_in_footer_ = most_batch_rows;

  Batch decoded_;  // its first_row is that of the next batch
  std::int64_t rows_decoded_ = 0;
  std::int64_t rows_taken_ = 0;
  std::vector<const arrow::DictionaryArray*> coded_;  // those of its columns that are
  std::int64_t longest_row_ = 0;                      // that their codes could stand for
};

// The array's values if all are finite doubles, and otherwise none.
std::span<const double> finite_doubles(const arrow::Array& array) {
  if (array.type_id() != arrow::Type::DOUBLE || array.null_count() > 0) return {};
  const std::span numbers(array.data()->GetValues<double>(1), static_cast<std::size_t>(array.length()));
  const auto is_finite = [](double number) { return std::isfinite(number); };
  return std::ranges::all_of(numbers, is_finite) ? numbers : std::span<const double>();
}

// One thread's maker of the bodies of messages.
class BatchEncoder {
 public:
  BatchEncoder(ParquetInput& input, const protocol::ReadOrder& order) : input_(input), order_(order) {
    const std::vector<const ColumnTree*> leaves = input.schema().leaves();
    const parquet::schema::Node* last_root = nullptr;
    for (const int leaf : order.leaves) {
      const parquet::schema::Node* const root = input.footer().schema()->GetColumnRoot(leaf);
      if (std::exchange(last_root, root) != root) meanings_.emplace_back();
      meanings_.back().push_back(&leaves.at(static_cast<std::size_t>(leaf))->meaning);
      place_of_leaf_[leaf] = meanings_.size() - 1;
    }
  }

  std::string_view encode(const Batch& batch) {
    body_.clear();
    append(std::array{static_cast<std::uint32_t>(batch.columns->num_rows())});
    for (const protocol::ColumnOrder& column : order_.columns) {
      text_.assign(1, ' ');
      ends_.assign(1, 0);
      codes_.clear();
      if (column.leaf) {
        const std::size_t place = place_of_leaf_.at(*column.leaf);
        add_column({*batch.columns->column(static_cast<int>(place)),
                    *batch.in_seconds->column(static_cast<int>(place)), column.form, meanings_[place]});
      } else {
        add_range(input_.schema().range_index.value(), batch);
      }
      input_.budget().spend(text_.size());
      const protocol::ColumnHead head{column.column, column.form,
                                      static_cast<std::uint32_t>(ends_.size() - 1),
                                      static_cast<std::uint32_t>(text_.size()), !codes_.empty()};
      append(std::span(&head, 1));
      append(ends_);
      append(codes_);
      append(text_);
    }
    return body_;
  }

 private:
  void append(const auto& items) {
    const std::span bytes = std::as_bytes(std::span(items));
    body_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    body_.resize(protocol::padded(body_.size()));
  }

  void check_size() const {
    if (body_.size() + text_.size() > most_bytes_) throw Error(input_.memory().refusal());
  }

  void add_text(const Speller& speller, std::int64_t index) {
    speller(index, text_);
    check_size();
    ends_.push_back(static_cast<std::uint32_t>(text_.size()));
    text_ += ' ';
  }

  void add_column(const Decoded& values) {
    if (values.array.type_id() == arrow::Type::DICTIONARY)
      return add_coded(static_cast<const arrow::DictionaryArray&>(values.array));
    if (const std::span<const double> numbers = finite_doubles(values.array); !numbers.empty())
      return add_doubles(numbers);
    const Speller speller = make_speller(values);
    for (std::int64_t row = 0; row < values.array.length(); ++row) add_text(speller, row);
  }

  void add_range(const protocol::RangeIndex& range, const Batch& batch) {
    const Speller speller = [&](std::int64_t row, std::string& text) {
      text += std::to_string(range.at(row));
    };
    for (std::int64_t row = 0; row < batch.columns->num_rows(); ++row)
      add_text(speller, batch.first_row + row);
  }

  // In one loop, without a speller's call and an append for each.
  void add_doubles(std::span<const double> numbers) {
    text_.resize(1 + numbers.size() * (most_float_bytes + 1));
    char* end = text_.data() + 1;
    for (const double number : numbers) {
      end = write_float(end, number);
      ends_.push_back(static_cast<std::uint32_t>(end - text_.data()));
      *end++ = ' ';
    }
    text_.resize(ends_.back());
    check_size();
    text_ += ' ';
  }

  // Only the values that occur are spelt.
  void add_coded(const arrow::DictionaryArray& array) {
    const arrow::Array& values = *array.dictionary();
    const auto null = static_cast<std::size_t>(values.length());
    const Speller speller = make_speller({values, values});
    const arrow::NullArray nulls(1);
    const auto* const indices = array.indices()->data()->GetValues<std::uint32_t>(1);
    const bool has_nulls = array.null_count() > 0;
    code_of_index_.assign(null + 1, no_code);
    codes_.resize(static_cast<std::size_t>(array.length()));
    std::uint64_t expanded = 0;
    for (std::size_t row = 0; row < codes_.size(); ++row) {
      const bool is_null = has_nulls && array.IsNull(static_cast<std::int64_t>(row));
      if (!is_null && indices[row] >= null)
        throw parquet::ParquetException("an index is not in its dictionary");
      std::uint16_t& code = code_of_index_[is_null ? null : indices[row]];
      if (code == no_code) [[unlikely]] {
        code = static_cast<std::uint16_t>(ends_.size() - 1);
        is_null ? add_text(make_speller({nulls, nulls}), 0) : add_text(speller, indices[row]);
      }
      codes_[row] = code;
      expanded += ends_[code + 1U] - ends_[code];
    }
    input_.budget().spend(expanded);
  }

  static constexpr std::uint16_t no_code = 0xffff;

  ParquetInput& input_;
  const protocol::ReadOrder& order_;
  std::vector<std::vector<const LeafMeaning*>> meanings_;  // of the leaves of each of a batch's columns
  std::unordered_map<int, std::size_t> place_of_leaf_;     // among a batch's columns
  // Offsets have 32 bits.
  const std::size_t most_bytes_ =
      static_cast<std::size_t>(std::min<std::int64_t>(input_.memory().limit(), INT32_MAX));
  std::string body_;
  std::string text_;
  std::vector<std::uint32_t> ends_;
  std::vector<std::uint16_t> codes_;
  std::vector<std::uint16_t> code_of_index_;
};

}  // namespace

// Threads decode in turn, spell side by side, and send in turn.
void send_batches(ParquetInput& input, const protocol::ReadOrder& order, Answers& answers) {
  BatchReader reader(input, order);
  Schedule schedule;
  std::atomic<std::uint64_t> next_number = 0;
  run_side_by_side(order.threads, [&](std::size_t /*thread*/) {
    BatchEncoder encoder(input, order);
    std::uint64_t number = 0;
    try {
      for (std::optional<Batch> batch;;) {
        number = next_number++;
        if (!schedule.in_order(Step::read, number, [&] { batch = reader.next(); }) || !batch) return;
        const std::string_view body = encoder.encode(*batch);
        const std::int64_t rows = batch->columns->num_rows();
        schedule.in_order(Step::write, number, [&] {
          answers.send({protocol::Answer::batch, 0, input.bytes_of_rows(rows)}, body);
        });
      }
    } catch (...) {
      schedule.fail(number);
    }
  });
  schedule.rethrow();
}

}  // namespace stratfold
