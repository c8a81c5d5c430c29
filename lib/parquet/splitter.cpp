#include "parquet/splitter.hpp"

#include <arrow/io/interfaces.h>
#include <arrow/util/byte_size.h>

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
// Each output also holds the dictionary of every category, so the outputs of a wave hold at most so much.
constexpr std::int64_t most_dictionary_bytes = 128 << 20;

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

// Writes each row's value, or null where `value_of` gives none, to the writer of its target, if it has one.
template <class Type>
void write_added_column(std::span<const Target> targets, std::span<parquet::ColumnWriter* const> writers,
                        const auto& value_of) {
  struct Pending {
    std::vector<std::int16_t> definitions;
    std::vector<typename Type::c_type> values;
  };
  std::vector<Pending> pending(writers.size());
  const auto flush = [&](std::size_t target) {
    auto& [definitions, values] = pending[target];
    if (!definitions.empty()) {
      static_cast<parquet::TypedColumnWriter<Type>*>(writers[target])
          ->WriteBatch(std::ssize(definitions), definitions.data(), nullptr, values.data());
    }
    definitions.clear();
    values.clear();
  };
  for (std::size_t row = 0; row < targets.size(); ++row) {
    if (!writers[targets[row]]) continue;
    auto& [definitions, values] = pending[targets[row]];
    const std::optional<typename Type::c_type> value = value_of(row);
    definitions.push_back(value.has_value());
    if (value) values.push_back(*value);
    if (definitions.size() == 1024) flush(targets[row]);
  }
  for (std::size_t target = 0; target < writers.size(); ++target) flush(target);
}

// A writer keeps the texts, a hash table of them that grows fourfold, and their page.
std::int64_t bytes_in_writer(const arrow::Array& members) {
  return 3 * arrow::util::TotalBufferSize(members) + 128 * members.length();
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
    for (const LeafRoute& route : splitter.routes_) {
      const auto chunk = group.metadata()->ColumnChunk(route.leaf);
      sizes_.push_back(std::abs(static_cast<double>(chunk->total_uncompressed_size())));
    }
    copiers_.resize(sizes_.size());
    if (order_.index)
      sizes_.push_back(static_cast<double>(group.metadata()->num_rows()) * sizeof(std::int64_t));
    sizes_.resize(sizes_.size() + order_.constant_columns.size() + order_.part_columns.size());
    largest_first_.resize(sizes_.size());
    std::iota(largest_first_.begin(), largest_first_.end(), 0);
    std::ranges::sort(largest_first_, std::greater(), [&](std::size_t leaf) { return sizes_[leaf]; });
  }

  // The progress that is reported is divided by `waves`.
  void run(std::size_t waves) {
    const std::int64_t rows = group_.metadata()->num_rows();
    const double parts_bytes = static_cast<double>(rows) *
                               static_cast<double>((1 + order_.part_columns.size()) * sizeof(StoredPart));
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
        leaf < copiers_.size() ? copy_leaf(leaf, is_last) : add_column(leaf);
      }
    });
    for (parquet::RowGroupWriter* group : groups_) {
      if (group) group->Close();
    }
  }

  std::vector<parquet::ColumnWriter*> writers_of(std::size_t leaf) const {
    std::vector<parquet::ColumnWriter*> writers;
    writers.reserve(groups_.size());
    for (parquet::RowGroupWriter* group : groups_)
      writers.push_back(group ? group->column(static_cast<int>(leaf)) : nullptr);
    return writers;
  }

  void copy_leaf(std::size_t leaf, bool is_last) {
    const LeafRoute& route = splitter_.routes_[leaf];
    const auto metadata = group_.metadata()->ColumnChunk(route.leaf)->key_value_metadata();
    const std::vector<parquet::ColumnWriter*> writers = writers_of(leaf);
    for (parquet::ColumnWriter* writer : writers) {
      if (writer && metadata) writer->AddKeyValueMetadata(metadata);
    }
    std::unique_ptr<LeafCopier>& copier = copiers_[leaf];
    if (!copier) copier = LeafCopier::of(input_, group_, route, splitter_.dictionaries_[leaf]);
    copier->copy(targets_, writers);
    if (is_last) std::exchange(copier, nullptr)->finish();
  }

  void add_column(std::size_t leaf) {
    const std::vector<parquet::ColumnWriter*> writers = writers_of(leaf);
    if (order_.index && leaf == copiers_.size()) return add_index(writers);
    const std::size_t place = leaf - copiers_.size() - order_.index.has_value();
    if (place >= splitter_.constants_.size()) return add_parts(writers, place - splitter_.constants_.size());
    const std::optional<std::string>& text = splitter_.constants_[place];
    write_added_column<parquet::ByteArrayType>(targets_, writers, [&](std::size_t /*row*/) {
      return text ? std::optional(parquet::ByteArray(*text)) : std::nullopt;
    });
  }

  void add_index(std::span<parquet::ColumnWriter* const> writers) {
    const std::optional<protocol::RangeIndex>& range = input_.schema().range_index;
    const std::int64_t first = static_cast<std::int64_t>(first_row_) - splitter_.first_row_;
    const bool has_index = range && range->name == order_.index;
    write_added_column<parquet::Int64Type>(targets_, writers, [&](std::size_t row) {
      return has_index ? std::optional(range->at(first + static_cast<std::int64_t>(row))) : std::nullopt;
    });
  }

  void add_parts(std::span<parquet::ColumnWriter* const> writers, std::size_t round) {
    const std::vector<StoredPart> parts = read_parts(round);
    const auto write = [&]<class Type>(Type /*type*/, const auto& value_of_name) {
      std::vector<typename Type::c_type> values(order_.part_names.size());
      std::ranges::transform(order_.part_names, values.begin(), value_of_name);
      write_added_column<Type>(targets_, writers, [&](std::size_t row) {
        return parts[row] < values.size() ? std::optional(values[parts[row]]) : std::nullopt;
      });
    };
    if (order_.names_are_numbers)
      return write(parquet::Int32Type(), [](const std::string& name) { return std::stoi(name); });
    write(parquet::ByteArrayType(), [](std::string_view name) { return parquet::ByteArray(name); });
  }

  Splitter& splitter_;
  const protocol::CopyOrder& order_;
  ParquetInput& input_;
  parquet::RowGroupReader& group_;
  const Wave& wave_;
  const Target nowhere_ = static_cast<Target>(wave_.outputs.size());
  std::vector<Target> target_of_part_ = std::vector<Target>(std::size_t{1} << 16, nowhere_);
  std::vector<double> sizes_;  // of each leaf of the outputs
  std::vector<std::size_t> largest_first_;
  std::vector<std::unique_ptr<LeafCopier>> copiers_;

  // Of the stretch in hand.
  std::uint64_t first_row_ = 0;  // among those of all the inputs
  std::vector<Target> targets_;
  std::vector<parquet::RowGroupWriter*> groups_;  // for each target; null if it has no rows
};

std::vector<Splitter::Wave> Splitter::plan_waves() const {
  std::int64_t dictionary_bytes = 1;
  for (const auto& dictionary : dictionaries_)
    dictionary_bytes += dictionary ? bytes_in_writer(*dictionary->dictionary()) : 0;
  const std::size_t most_outputs =
      std::min((most_column_writers - 1) / std::max<std::size_t>(routes_.size(), 1) + 1,
               static_cast<std::size_t>(most_dictionary_bytes / dictionary_bytes));
  std::vector<std::size_t> outputs(order_.outputs.size());
  std::iota(outputs.begin(), outputs.end(), 0);
  std::ranges::stable_sort(outputs, {}, [&](std::size_t output) { return order_.outputs[output].round; });
  std::vector<Wave> waves;
  for (const std::size_t output : outputs) {
    const std::size_t round = order_.outputs[output].round;
    if (waves.empty() || waves.back().round != round || waves.back().outputs.size() >= most_outputs)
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

void Splitter::survey(const ParquetInput& input) {
  check_copyable(input.schema());
  if (inputs_) return inputs_->add(input.schema());
  inputs_.emplace(input.schema());
}

void Splitter::copy(ParquetInput& input, protocol::InputConstants constants) {
  if (!form_) form_.emplace(inputs_.value(), order_);
  routes_ = inputs_->routes_from(input.schema());
  constants_ = std::move(constants);
  first_row_ = rows_done_;
  // An input without rows says nothing of codecs.
  if (writers_.empty()) properties_ = writer_properties(input, *inputs_, *form_, routes_);
  if (input.rows() == 0) return;
  open_outputs();
  const auto reader = input.stored_reader();
  for (int index = 0; index < input.footer().num_row_groups(); ++index) {
    const auto group = reader->RowGroup(index);
    if (group->metadata()->num_rows() == 0) continue;
    dictionaries_.clear();
    for (const LeafRoute& route : routes_)
      dictionaries_.push_back(route.is_category ? read_dictionary(*group, route.leaf, input.memory())
                                                : nullptr);
    const std::vector<Wave> waves = plan_waves();
    for (const Wave& wave : waves) GroupCopy(*this, input, *group, wave).run(waves.size());
    rows_done_ += group->metadata()->num_rows();
  }
}

void Splitter::finish() {
  open_outputs();
  for (auto& writer : writers_) std::exchange(writer, nullptr)->Close();
}

}  // namespace stratfold
