#include "parquet/leaf_copier.hpp"

#include <arrow/array/builder_binary.h>
#include <parquet/column_page.h>
#include <parquet/column_reader.h>
#include <parquet/encoding.h>

#include <algorithm>
#include <numeric>
#include <valarray>

namespace stratfold {
namespace {

// Calls `visit` with the type that Parquet's readers and writers of such values take as their parameter.
auto with_type(parquet::Type::type type, const auto& visit) {
  switch (type) {
    case parquet::Type::BOOLEAN:
      return visit(parquet::BooleanType());
    case parquet::Type::INT32:
      return visit(parquet::Int32Type());
    case parquet::Type::INT64:
      return visit(parquet::Int64Type());
    case parquet::Type::INT96:
      return visit(parquet::Int96Type());
    case parquet::Type::FLOAT:
      return visit(parquet::FloatType());
    case parquet::Type::DOUBLE:
      return visit(parquet::DoubleType());
    case parquet::Type::BYTE_ARRAY:
      return visit(parquet::ByteArrayType());
    case parquet::Type::FIXED_LEN_BYTE_ARRAY:
      return visit(parquet::FLBAType());
    default:
      throw parquet::ParquetException("a column has no known type");
  }
}

// How many levels to read at once: writers end a page only between batches, so one should be well below a
// page.
std::size_t batch_levels(const parquet::ColumnChunkMetaData& chunk) {
  const std::int64_t level_bytes =
      chunk.total_uncompressed_size() / std::max<std::int64_t>(chunk.num_values(), 1);
  return static_cast<std::size_t>(
      std::clamp<std::int64_t>((256 << 10) / std::max<std::int64_t>(level_bytes, 1), 1, 2048));
}

template <class Type>
class TypedLeafCopier final : public LeafCopier {
 public:
  TypedLeafCopier(ParquetInput& input, parquet::RowGroupReader& group, const LeafRoute& route,
                  std::shared_ptr<arrow::Array> dictionary)
      : input_(input),
        route_(route),
        dictionary_(std::move(dictionary)),
        reader_(std::static_pointer_cast<parquet::TypedColumnReader<Type>>(group.Column(route.leaf))),
        defined_(reader_->descr()->max_definition_level()),
        repeats_(reader_->descr()->max_repetition_level() > 0),
        unread_levels_(group.metadata()->ColumnChunk(route.leaf)->num_values()),
        read_(batch_levels(*group.metadata()->ColumnChunk(route.leaf))),
        sorted_(read_.values.size()) {}

  void copy(std::span<const Target> rows, std::span<parquet::ColumnWriter* const> writers) override {
    for (parquet::ColumnWriter* writer : writers) {
      if (writer && dictionary_) write_dictionary(*writer);
    }
    // The last row of a list may go on in the next batch.
    while ((!rows.empty() || repeats_) && has_levels()) {
      const std::span<const Target> levels = take_levels(rows);
      if (levels.empty()) break;
      sort(levels, writers.size());
      write(writers);
    }
    if (!rows.empty()) throw_wrong_row_count();
  }

  void finish() override {
    if (has_levels()) throw_wrong_row_count();
  }

 private:
  using Value = typename Type::c_type;

  // A level stands for a value, a null or an empty list. One of repetition 0 starts a row.
  struct Levels {
    explicit Levels(std::size_t size) : definitions(size), repetitions(size), values(size) {}

    std::vector<std::int16_t> definitions;
    std::vector<std::int16_t> repetitions;
    std::valarray<Value> values;  // a vector of bool would be bits
  };

  // Where a writer's share of the sorted levels and values begins and ends.
  struct Share {
    std::uint32_t begin = 0;
    std::uint32_t levels_end = 0;
    std::uint32_t values_end = 0;
  };

  void write_dictionary(parquet::ColumnWriter& writer) {
    const auto properties = parquet::default_arrow_writer_properties();
    parquet::ArrowWriteContext context(&input_.memory(), properties.get());
    check(writer.WriteArrow(read_.definitions.data(), read_.repetitions.data(), 0, *dictionary_, &context,
                            writer.descr()->schema_node()->is_optional()));
  }

  // pyarrow may write empty pages in a list. The reader takes each for the end, and goes on if asked again.
  bool has_next_page() {
    constexpr int most_empty_pages = 65'536;
    for (int page = 0; page < most_empty_pages; ++page) {
      if (reader_->HasNext()) return true;
      if (unread_levels_ <= 0) break;
    }
    return false;
  }

  // Values may point into the reader's page, so the next batch is read only once all of this one is written.
  bool has_levels() {
    if (next_level_ < levels_) return true;
    if (!has_next_page()) return false;
    std::int64_t values = 0;
    levels_ =
        static_cast<std::size_t>(reader_->ReadBatch(std::ssize(read_.definitions), read_.definitions.data(),
                                                    read_.repetitions.data(), &read_.values[0], &values));
    const auto definitions = std::span(read_.definitions).first(levels_);
    if (levels_ == 0 || values != std::ranges::count(definitions, defined_)) throw_wrong_row_count();
    const auto has_route = [&](std::int16_t level) {
      return static_cast<std::size_t>(level) < route_.definitions.size();
    };
    if (!std::ranges::all_of(definitions, has_route))
      throw parquet::ParquetException("a column has more than its footer says");
    next_level_ = next_value_ = 0;
    unread_levels_ -= static_cast<std::int64_t>(levels_);
    input_.budget().spend(levels_ + bytes_of_values(static_cast<std::size_t>(values)));
    return true;
  }

  std::uint64_t bytes_of_values(std::size_t count) const {
    std::uint64_t bytes = 0;
    if constexpr (std::is_same_v<Value, parquet::ByteArray>) {
      for (std::size_t index = 0; index < count; ++index) bytes += read_.values[index].len;
    } else if constexpr (std::is_same_v<Value, parquet::FixedLenByteArray>) {
      bytes = count * static_cast<std::size_t>(reader_->descr()->type_length());
    }
    return bytes;
  }

  // The target of each level that is left in the batch, as far as the rows go. Removes the rows that begin.
  std::span<const Target> take_levels(std::span<const Target>& rows) {
    if (!repeats_) {
      const std::span<const Target> taken = rows.first(std::min(rows.size(), levels_ - next_level_));
      rows = rows.subspan(taken.size());
      return taken;
    }
    targets_.clear();
    for (std::size_t level = next_level_; level < levels_; ++level) {
      if (read_.repetitions[level] == 0) {
        if (rows.empty()) break;
        row_target_ = rows.front();
        rows = rows.subspan(1);
      }
      if (!row_target_) throw parquet::ParquetException("a column starts in the middle of a row");
      targets_.push_back(*row_target_);
    }
    return targets_;
  }

  void sort(std::span<const Target> levels, std::size_t writers) {
    shares_.assign(writers, {});
    for (const Target target : levels) ++shares_[target].levels_end;
    std::uint32_t begin = 0;
    for (Share& share : shares_) begin += std::exchange(share, {begin, begin, begin}).levels_end;
    std::size_t level = next_level_;
    std::size_t value = next_value_;
    for (const Target target : levels) {
      Share& share = shares_[target];
      const std::int16_t definition = read_.definitions[level];
      sorted_.definitions[share.levels_end] = route_.definitions[static_cast<std::size_t>(definition)];
      sorted_.repetitions[share.levels_end++] = read_.repetitions[level++];
      if (definition == defined_) sorted_.values[share.values_end++] = read_.values[value++];
    }
    next_level_ = level;
    next_value_ = value;
  }

  void write(std::span<parquet::ColumnWriter* const> writers) {
    for (std::size_t target = 0; target < writers.size(); ++target) {
      const Share& share = shares_[target];
      if (!writers[target] || share.levels_end == share.begin) continue;
      // A leaf of only nulls may be of another type than its writer.
      with_type(writers[target]->type(), [&]<class Written>(Written /*type*/) {
        const typename Written::c_type* values = nullptr;
        if constexpr (std::is_same_v<Written, Type>) values = &sorted_.values[share.begin];
        static_cast<parquet::TypedColumnWriter<Written>*>(writers[target])
            ->WriteBatch(share.levels_end - share.begin, &sorted_.definitions[share.begin],
                         &sorted_.repetitions[share.begin], values);
      });
    }
  }

  ParquetInput& input_;
  const LeafRoute& route_;
  const std::shared_ptr<arrow::Array> dictionary_;
  const std::shared_ptr<parquet::TypedColumnReader<Type>> reader_;
  const std::int16_t defined_;  // the definition of a level that has a value
  const bool repeats_;
  std::int64_t unread_levels_;

  Levels read_;
  std::size_t levels_ = 0;
  std::size_t next_level_ = 0;
  std::size_t next_value_ = 0;
  std::optional<Target> row_target_;  // of the row that began last

  std::vector<Target> targets_;
  std::vector<Share> shares_;
  Levels sorted_;
};

}  // namespace

std::shared_ptr<arrow::DictionaryArray> read_dictionary(parquet::RowGroupReader& group, int leaf,
                                                        arrow::MemoryPool& memory) {
  if (group.metadata()->schema()->Column(leaf)->physical_type() != parquet::Type::BYTE_ARRAY) return nullptr;
  const auto pages = group.GetColumnPageReader(leaf);
  const std::shared_ptr<parquet::Page> page = pages->NextPage();
  if (!page || page->type() != parquet::PageType::DICTIONARY_PAGE) return nullptr;
  const int size = static_cast<const parquet::DictionaryPage&>(*page).num_values();
  const auto decoder = parquet::MakeTypedDecoder<parquet::ByteArrayType>(parquet::Encoding::PLAIN);
  decoder->SetData(size, page->data(), page->size());
  arrow::BinaryBuilder values(&memory);
  for (parquet::ByteArray value; decoder->Decode(&value, 1) == 1;)
    check(values.Append(std::string_view(value)));
  return std::static_pointer_cast<arrow::DictionaryArray>(checked(arrow::DictionaryArray::FromArrays(
      checked(arrow::MakeEmptyArray(arrow::int32())), checked(values.Finish()))));
}

std::unique_ptr<LeafCopier> LeafCopier::of(ParquetInput& input, parquet::RowGroupReader& group,
                                           const LeafRoute& route, std::shared_ptr<arrow::Array> dictionary) {
  return with_type(input.footer().schema()->Column(route.leaf)->physical_type(),
                   [&]<class Type>(Type /*type*/) -> std::unique_ptr<LeafCopier> {
                     return std::make_unique<TypedLeafCopier<Type>>(input, group, route,
                                                                    std::move(dictionary));
                   });
}

}  // namespace stratfold
