#include "parquet/splitter.hpp"

#include <arrow/io/interfaces.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

#include "base/io/threads.hpp"

namespace stratfold {
namespace {

using protocol::StoredPart;

// The outputs' row groups are held in memory, so a larger one of the input is cut.
constexpr double stretch_bytes = 32 << 20;
// A column's writer takes tens of kilobytes, so outputs beyond this many writers wait for another wave.
constexpr std::size_t most_column_writers = 1024;

class SentOutput final : public arrow::io::OutputStream {
 public:
  SentOutput(std::size_t number, Answers& answers)
      : number_(static_cast<std::uint32_t>(number)), answers_(answers) {}

  arrow::Status Write(const void* data, std::int64_t size) override {
    answers_.send({protocol::Answer::output, number_},
                  {static_cast<const char*>(data), static_cast<std::size_t>(size)});
    position_ += size;
    return arrow::Status::OK();
  }
  arrow::Result<std::int64_t> Tell() const override { return position_; }
  arrow::Status Close() override { return arrow::Status::OK(); }
  bool closed() const override { return false; }

 private:
  std::uint32_t number_;
  Answers& answers_;
  std::int64_t position_ = 0;
};

// Writes each part's value, or null for one that has none.
template <class Type>
void write_part_column(parquet::ColumnWriter& writer, std::span<const StoredPart> parts,
                       const std::vector<typename Type::c_type>& value_of_part) {
  std::vector<std::int16_t> definitions;
  std::vector<typename Type::c_type> values;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    definitions.push_back(parts[at] < value_of_part.size());
    if (definitions.back()) values.push_back(value_of_part[parts[at]]);
    if (definitions.size() < 4096 && at + 1 < parts.size()) continue;
    static_cast<parquet::TypedColumnWriter<Type>&>(writer).WriteBatch(
        std::ssize(definitions), definitions.data(), nullptr, values.data());
    definitions.clear();
    values.clear();
  }
}

}  // namespace

// Copies one row group to the outputs of one wave, a stretch of rows at a time. Each stretch becomes a row
// group of every output that has rows in it, and its columns are written side by side.
class Splitter::GroupCopy {
 public:
  GroupCopy(Splitter& splitter, ParquetInput& input, parquet::RowGroupReader& group, const Wave& wave)
      : splitter_(splitter), order_(splitter.order_), input_(input), group_(group), wave_(wave) {
    for (Target target = 0; target < nowhere_; ++target) {
      for (const StoredPart part : order_.outputs[wave.outputs[target]].parts) target_of_part_[part] = target;
    }
    for (int leaf = 0; leaf < group.metadata()->num_columns(); ++leaf)
      sizes_.push_back(
          std::abs(static_cast<double>(group.metadata()->ColumnChunk(leaf)->total_uncompressed_size())));
    copiers_.resize(sizes_.size());
    sizes_.resize(sizes_.size() + order_.new_columns.size());
    largest_first_.resize(sizes_.size());
    std::iota(largest_first_.begin(), largest_first_.end(), 0);
    std::ranges::sort(largest_first_, std::greater(), [&](std::size_t leaf) { return sizes_[leaf]; });
  }

  // The progress that is reported is divided by `waves`.
  void run(std::size_t waves) {
    const std::int64_t rows = group_.metadata()->num_rows();
    const double parts_bytes =
        static_cast<double>(rows) * static_cast<double>((1 + order_.new_columns.size()) * sizeof(StoredPart));
    const double stretches =
        std::ceil(std::accumulate(sizes_.begin(), sizes_.end(), parts_bytes) / stretch_bytes);
    const auto stretch = static_cast<std::int64_t>(std::ceil(static_cast<double>(rows) / stretches));
    for (std::int64_t first = 0; first < rows; first += stretch) {
      const std::int64_t count = std::min(stretch, rows - first);
      first_row_ = static_cast<std::uint64_t>(splitter_.rows_done_ + first);
      targets_.resize(static_cast<std::size_t>(count));
      std::ranges::transform(read_parts(wave_.round), targets_.begin(),
                             [&](StoredPart part) { return target_of_part_[part]; });
      copy_stretch(first + count == rows);
      splitter_.answers_.send({protocol::Answer::progress, 0, input_.bytes_of_rows(count) / waves});
    }
  }

 private:
  // Of the stretch in hand.
  std::vector<StoredPart> read_parts(std::size_t round) const {
    std::vector<StoredPart> parts(targets_.size());
    const std::size_t bytes = parts.size() * sizeof(StoredPart);
    const std::uint64_t offset = (round * order_.rows + first_row_) * sizeof(StoredPart);
    if (read_fully(splitter_.parts_.get(), reinterpret_cast<char*>(parts.data()), bytes, offset,
                   "the parts") < bytes)
      throw_wrong_row_count();
    return parts;
  }

  void copy_stretch(bool is_last) {
    groups_.assign(nowhere_ + 1U, nullptr);
    for (const Target target : targets_) {
      if (!groups_[target] && target != nowhere_)
        groups_[target] = splitter_.writers_[wave_.outputs[target]]->AppendBufferedRowGroup();
    }
    std::atomic<std::size_t> next = 0;
    run_side_by_side(std::min(order_.threads, sizes_.size()), [&](std::size_t /*thread*/) {
      for (std::size_t index = next++; index < sizes_.size(); index = next++) {
        const std::size_t leaf = largest_first_[index];
        leaf < copiers_.size() ? copy_leaf(leaf, is_last) : write_new_column(leaf);
      }
    });
    for (parquet::RowGroupWriter* group : groups_) {
      if (group) group->Close();
    }
  }

  void copy_leaf(std::size_t leaf, bool is_last) {
    const int index = static_cast<int>(leaf);
    const auto metadata = group_.metadata()->ColumnChunk(index)->key_value_metadata();
    std::vector<parquet::ColumnWriter*> writers;
    for (parquet::RowGroupWriter* group : groups_) {
      writers.push_back(group ? group->column(index) : nullptr);
      if (group && metadata) writers.back()->AddKeyValueMetadata(metadata);
    }
    std::unique_ptr<LeafCopier>& copier = copiers_[leaf];
    if (!copier) copier = LeafCopier::of(input_, group_, index, splitter_.form_->is_category[leaf]);
    copier->copy(targets_, writers);
    if (is_last) std::exchange(copier, nullptr)->finish();
  }

  // With new columns there is one output, which has every row.
  void write_new_column(std::size_t leaf) {
    parquet::ColumnWriter& writer = *groups_.front()->column(static_cast<int>(leaf));
    const std::vector<StoredPart> parts = read_parts(leaf - copiers_.size());
    const std::vector<std::string>& names = order_.part_names;
    if (!order_.names_are_numbers) {
      std::vector<parquet::ByteArray> texts(names.size());
      std::ranges::transform(names, texts.begin(),
                             [](std::string_view name) { return parquet::ByteArray(name); });
      return write_part_column<parquet::ByteArrayType>(writer, parts, texts);
    }
    std::vector<std::int32_t> numbers(names.size());
    std::ranges::transform(names, numbers.begin(), [](const std::string& name) { return std::stoi(name); });
    write_part_column<parquet::Int32Type>(writer, parts, numbers);
  }

  Splitter& splitter_;
  const protocol::CopyOrder& order_;
  ParquetInput& input_;
  parquet::RowGroupReader& group_;
  const Wave& wave_;
  const Target nowhere_ = static_cast<Target>(wave_.outputs.size());
  std::vector<Target> target_of_part_ = std::vector<Target>(std::size_t{1} << 16, nowhere_);
  std::vector<double> sizes_;  // of each leaf, and 0 for each new column
  std::vector<std::size_t> largest_first_;
  std::vector<std::unique_ptr<LeafCopier>> copiers_;

  // Of the stretch in hand.
  std::uint64_t first_row_ = 0;  // among those of all the inputs
  std::vector<Target> targets_;
  std::vector<parquet::RowGroupWriter*> groups_;  // for each target; null if it has no rows
};

std::vector<Splitter::Wave> Splitter::plan_waves(std::size_t leaves) const {
  std::vector<std::size_t> outputs(order_.outputs.size());
  std::iota(outputs.begin(), outputs.end(), 0);
  std::ranges::stable_sort(outputs, {}, [&](std::size_t output) { return order_.outputs[output].round; });
  std::vector<Wave> waves;
  for (const std::size_t output : outputs) {
    const std::size_t round = order_.outputs[output].round;
    if (waves.empty() || waves.back().round != round ||
        waves.back().outputs.size() * leaves >= most_column_writers)
      waves.push_back({round});
    waves.back().outputs.push_back(output);
  }
  return waves;
}

void Splitter::open_outputs() {
  while (writers_.size() < order_.outputs.size()) {
    writers_.push_back(
        parquet::ParquetFileWriter::Open(std::make_shared<SentOutput>(writers_.size(), answers_),
                                         form_->schema, properties_, form_->metadata));
  }
}

void Splitter::copy(ParquetInput& input) {
  if (!form_) form_.emplace(input, order_);
  // An input without rows says nothing of codecs.
  if (writers_.empty()) properties_ = writer_properties(input, *form_);
  if (input.footer().num_rows() == 0) return;
  open_outputs();
  const std::vector<Wave> waves = plan_waves(std::max<std::size_t>(form_->is_category.size(), 1));
  const auto reader = input.stored_reader();
  for (int index = 0; index < input.footer().num_row_groups(); ++index) {
    const auto group = reader->RowGroup(index);
    if (group->metadata()->num_rows() == 0) continue;
    for (const Wave& wave : waves) GroupCopy(*this, input, *group, wave).run(waves.size());
    rows_done_ += group->metadata()->num_rows();
  }
}

void Splitter::finish() {
  open_outputs();
  for (auto& writer : writers_) std::exchange(writer, nullptr)->Close();
}

}  // namespace stratfold
