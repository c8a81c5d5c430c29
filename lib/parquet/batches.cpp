#include "parquet/batches.hpp"

#include <arrow/record_batch.h>
#include <arrow/util/byte_size.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_map>

#include "base/io/threads.hpp"
#include "parquet/spellers.hpp"
#include "parquet/stored_columns.hpp"
#include "table/files/schedule.hpp"

namespace stratfold {
namespace {

// The tool copies some values, such as keys, for each row. So a batch is cut where the texts that its codes
// stand for reach this size.
constexpr std::size_t most_expanded_bytes = 8 << 20;
// Each column of a batch has a cost of its own, so a batch of many columns is larger.
constexpr std::size_t least_leaf_bytes = 1024;
// What all the threads together may read of row groups whose turn has not come.
constexpr std::size_t most_held_bytes = 32 << 20;
// Each thread holds a page or two of every column.
constexpr std::size_t most_reading_threads = 4;
constexpr std::size_t most_open_leaves = 256;

// The array's values if all are finite doubles, and otherwise none.
std::span<const double> finite_doubles(const arrow::Array& array) {
  if (array.type_id() != arrow::Type::DOUBLE || array.null_count() > 0) return {};
  const std::span numbers(array.data()->GetValues<double>(1), static_cast<std::size_t>(array.length()));
  const auto is_finite = [](double number) { return std::isfinite(number); };
  return std::ranges::all_of(numbers, is_finite) ? numbers : std::span<const double>();
}

// Columns of any type, as Arrow's arrays, with a text for each row.
class ArrayColumns {
 public:
  ArrayColumns(ParquetInput& input, std::size_t batch_bytes) : input_(input), batch_bytes_(batch_bytes) {}

  void open(int index, const parquet::RowGroupMetaData& group, const std::vector<int>& leaves) {
    if (leaves != leaves_) choose_leaves(leaves);
    double bytes = 1;
    for (const int leaf : leaves_)
      bytes += std::abs(static_cast<double>(group.ColumnChunk(leaf)->total_uncompressed_size()));
    const double fitting = static_cast<double>(batch_bytes_) * static_cast<double>(group.num_rows()) / bytes;
    rows_in_footer_ = static_cast<std::size_t>(std::clamp<double>(fitting, 1, most_batch_rows));
    for (Reader& reader : readers_) {
      reader.group.reset();
      reader.group = checked(reader.file->GetRecordBatchReader({index}, leaves_));
    }
  }

  std::size_t fitting_rows() const {
    return leaves_.empty() ? most_batch_rows : std::min(rows_, rows_in_footer_);
  }

  void decode(std::size_t rows) {
    if (leaves_.empty()) return;
    for (Reader& reader : readers_) {
      reader.file->set_batch_size(static_cast<std::int64_t>(rows));
      reader.batch = checked(reader.group->Next());
      if (!reader.batch || std::cmp_not_equal(reader.batch->num_rows(), rows)) throw_wrong_row_count();
      check(reader.batch->Validate());
    }
    const auto bytes = static_cast<std::size_t>(arrow::util::TotalBufferSize(*readers_.front().batch));
    rows_ =
        std::clamp<std::size_t>(batch_bytes_ / (bytes / rows + 1), 1, std::min(4 * rows_, most_batch_rows));
  }

  void write(int leaf, protocol::Form form, BatchWriter& writer) {
    const std::size_t place = place_of_leaf_.at(leaf);
    const arrow::Array& array = *readers_.front().batch->column(static_cast<int>(place));
    if (const std::span<const double> numbers = finite_doubles(array); !numbers.empty()) {
      writer.add_texts(numbers);
    } else {
      if (meanings_.empty() && (form != protocol::as_stored || array.num_fields() > 0)) find_meanings();
      const Speller speller =
          make_speller({array, *readers_.back().batch->column(static_cast<int>(place)), form,
                        meanings_.empty() ? std::span<const LeafMeaning* const>() : meanings_[place]});
      for (std::int64_t row = 0; row < array.length(); ++row)
        writer.add_text([&](std::string& text) { speller(row, text); });
    }
    writer.end_with_texts();
  }

 private:
  struct Reader {
    std::unique_ptr<parquet::arrow::FileReader> file;
    std::unique_ptr<arrow::RecordBatchReader> group = {};
    std::shared_ptr<arrow::RecordBatch> batch = {};
  };

  void choose_leaves(const std::vector<int>& leaves) {
    leaves_ = leaves;
    meanings_.clear();
    readers_.clear();
    const parquet::SchemaDescriptor& schema = *input_.footer().schema();
    const parquet::schema::Node* last_root = nullptr;
    std::size_t columns = 0;
    bool has_int96 = false;
    for (const int leaf : leaves_) {
      columns += std::exchange(last_root, schema.GetColumnRoot(leaf)) != schema.GetColumnRoot(leaf);
      place_of_leaf_[leaf] = columns - 1;
      has_int96 |= schema.Column(leaf)->physical_type() == parquet::Type::INT96;
    }
    parquet::ArrowReaderProperties properties;
    if (!leaves_.empty()) readers_.push_back({input_.array_reader(properties)});
    properties.set_coerce_int96_timestamp_unit(arrow::TimeUnit::SECOND);
    if (has_int96) readers_.push_back({input_.array_reader(properties)});
  }

  void find_meanings() {
    const std::vector<const ColumnTree*> all = input_.schema().leaves();
    meanings_.resize(place_of_leaf_[leaves_.back()] + 1);
    for (const int leaf : leaves_)
      meanings_[place_of_leaf_[leaf]].push_back(&all.at(static_cast<std::size_t>(leaf))->meaning);
  }

  ParquetInput& input_;
  const std::size_t batch_bytes_;
  std::vector<int> leaves_;
  std::vector<Reader> readers_;                            // the second is in seconds: see Decoded
  std::unordered_map<int, std::size_t> place_of_leaf_;     // among a batch's columns
  std::vector<std::vector<const LeafMeaning*>> meanings_;  // of the leaves of each of those, once needed
  // How many rows to decode at once, going by the last ones, and by the sizes in the footer. Neither is
  // enough: rows change, and the footer does not say what a dictionary expands to.
  std::size_t rows_ = 16;
  std::size_t rows_in_footer_ = most_batch_rows;
};

struct EncodedBatch {
  std::string body;
  std::size_t rows = 0;
};

// One thread's reader of row groups, in batches of about the size that was asked for.
class GroupReader {
 public:
  GroupReader(ParquetInput& input, const protocol::ReadOrder& order)
      : input_(input),
        order_(order),
        batch_bytes_(std::max(order.batch_bytes, least_leaf_bytes * (order.leaves.size() + 1))),
        file_(input.stored_reader()),
        arrays_(input, batch_bytes_),
        writer_(input) {}

  // `first_row` is the group's, in the file.
  void open(int index, std::int64_t first_row) {
    stored_.clear();
    group_ = file_->RowGroup(index);
    next_row_ = first_row;
    rows_left_ = static_cast<std::size_t>(group_->metadata()->num_rows());
    if (rows_left_ == 0) return;
    for (const int leaf : order_.leaves) {
      if (input_.footer().schema()->Column(leaf)->max_repetition_level() == 0 &&
          std::cmp_not_equal(group_->metadata()->ColumnChunk(leaf)->num_values(), rows_left_))
        throw_wrong_row_count();
    }
    std::unordered_map<int, bool> needs_array;
    stored_count_ = 0;
    for (const protocol::ColumnOrder& column : order_.columns) {
      const bool is_stored = stored_.emplace_back(open_stored_column(input_, *group_, column)) != nullptr;
      stored_count_ += is_stored;
      if (column.leaf) needs_array[*column.leaf] |= !is_stored;
    }
    std::vector<int> leaves = order_.leaves;
    std::erase_if(leaves, [&](int leaf) { return needs_array.contains(leaf) && !needs_array[leaf]; });
    arrays_.open(index, *group_->metadata(), leaves);
  }

  // False at the end of the group.
  bool next(EncodedBatch& batch) {
    if (rows_left_ == 0) return false;
    const std::size_t rows = batch.rows = fitting_rows();
    arrays_.decode(rows);
    writer_.start(batch.body, rows);
    for (std::size_t i = 0; i < stored_.size(); ++i) {
      const protocol::ColumnOrder& column = order_.columns[i];
      writer_.start_column(column);
      if (stored_[i]) {
        stored_[i]->write(rows, writer_);
      } else if (column.leaf) {
        arrays_.write(*column.leaf, column.form, writer_);
      } else {
        write_range(input_.schema().range_index.value(), static_cast<std::int64_t>(rows));
      }
    }
    rows_left_ -= rows;
    next_row_ += static_cast<std::int64_t>(rows);
    return true;
  }

 private:
  std::size_t fitting_rows() {
    std::size_t rows = std::min(rows_left_, arrays_.fitting_rows());
    if (stored_count_ == 0) return rows;
    rows = std::min(rows, batch_bytes_ / (sizeof(std::int64_t) * stored_count_));
    const std::size_t most_bytes = std::max(most_expanded_bytes / stored_count_, 64 * least_leaf_bytes);
    for (const std::unique_ptr<StoredColumn>& column : stored_) {
      if (column) rows = column->fitting_rows(rows, most_bytes);
    }
    return rows;
  }

  void write_range(const protocol::RangeIndex& range, std::int64_t rows) {
    for (std::int64_t row = next_row_; row < next_row_ + rows; ++row)
      writer_.add_text([&](std::string& text) { text += std::to_string(range.at(row)); });
    writer_.end_with_texts();
  }

  ParquetInput& input_;
  const protocol::ReadOrder& order_;
  const std::size_t batch_bytes_;
  std::unique_ptr<parquet::ParquetFileReader> file_;
  std::shared_ptr<parquet::RowGroupReader> group_;
  std::vector<std::unique_ptr<StoredColumn>> stored_;  // for each of the order's columns, or null
  std::size_t stored_count_ = 0;
  ArrayColumns arrays_;
  BatchWriter writer_;
  std::int64_t next_row_ = 0;
  std::size_t rows_left_ = 0;
};

}  // namespace

// Each thread takes a whole row group, and holds its batches until those of the earlier groups have been
// sent.
void send_batches(ParquetInput& input, const protocol::ReadOrder& order, Answers& answers) {
  std::vector<std::int64_t> first_rows{0};
  for (int group = 0; group < input.footer().num_row_groups(); ++group)
    first_rows.push_back(first_rows.back() + input.footer().RowGroup(group)->num_rows());
  const std::size_t groups = first_rows.size() - 1;
  const std::size_t threads = std::min(
      {order.threads, groups, most_reading_threads, 1 + most_open_leaves / (order.leaves.size() + 1)});
  const auto send = [&](const EncodedBatch& batch) {
    answers.send({protocol::Answer::batch, 0, input.bytes_of_rows(static_cast<std::int64_t>(batch.rows))},
                 batch.body);
  };
  Schedule schedule;
  std::atomic<std::size_t> next_group = 0;
  run_side_by_side(threads, [&](std::size_t /*thread*/) {
    GroupReader reader(input, order);
    std::vector<EncodedBatch> batches(1);
    for (std::size_t group = 0; !schedule.failed() && (group = next_group++) < groups;) {
      std::size_t held = 0;
      std::exception_ptr failure;  // the rows before it are still sent, since one of them may be bad
      try {
        reader.open(static_cast<int>(group), first_rows[group]);
        for (std::size_t bytes = 0; bytes < most_held_bytes / threads &&
                                    !schedule.is_next(Step::write, group) && reader.next(batches[held]);) {
          bytes += batches[held].body.capacity();
          if (++held == batches.size()) batches.emplace_back();
        }
      } catch (...) {
        failure = std::current_exception();
      }
      try {
        schedule.in_order(Step::write, group, [&] {
          std::ranges::for_each(std::span(batches).first(held), send);
          if (failure) std::rethrow_exception(failure);
          while (reader.next(batches.front())) send(batches.front());
        });
      } catch (...) {
        schedule.fail(group);
      }
    }
  });
  schedule.rethrow();
}

}  // namespace stratfold
