// What a table gives: some rows of one file, with a vector for each column in use.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "table/columns/column.hpp"
#include "table/files/table_file.hpp"
#include "table/rows/computed.hpp"

namespace stratfold {

// A row is known by its index. It may be blank, a header again, or bad: its shape tells.
class Batch {
 public:
  std::size_t size() const { return size_; }
  // The file's place among those of the table.
  std::size_t file() const { return file_; }
  const Layout& layout() const { return *layout_; }

  // What each of the file's vectors holds, in order of their uses. The same for all batches of a file.
  std::span<const ColumnSource> sources() const { return sources_; }
  std::vector<ColumnSource> sources_of(std::size_t use) const;
  const Vector& vector(std::size_t index) const { return vectors_[index]; }
  // A row's values in the columns of a use, in NFC.
  std::vector<std::string> values_of(Handle<Column> handle, std::size_t row) const;
  // The caller's own values for these rows. Their index follows those of the sources, and of earlier calls.
  void add_vector(const Vector& vector) { vectors_.push_back(vector); }

  // For the first batch of a chunk, where the selection numbers rows: how many come before it in the table.
  std::optional<std::uint64_t> rows_before() const { return rows_before_; }

  // These are as in Records.
  Place place(std::size_t row) const { return records_->place(record(row)); }
  bool all_regular() const { return all_regular_; }
  bool is_regular(std::size_t row) const {
    return all_regular_ || (records_->is_regular(record(row)) && !lacks_time(row));
  }
  Shape shape(std::size_t row) const {
    const Shape own = records_->shape(record(row));
    return own == Shape::sound && lacks_time(row) ? Shape::bad : own;
  }
  Diagnostic fault(std::size_t row) const;
  std::string show(std::size_t row) const { return records_->show(record(row)); }
  const std::vector<std::string_view>& all_fields(std::size_t row) const {
    return records_->all_fields(record(row));
  }
  std::span<const Member> members(std::size_t row) const { return records_->members(record(row)); }
  bool has_seen(std::size_t field) const { return records_->has_seen(field); }

  // The row as it stands in a file of text; nothing in another format.
  std::optional<std::string_view> text(std::size_t row) const;
  // For copying the rows of a file of text, in a pass without a filter.
  const RecordTexts& texts() const { return *records_->texts(); }

 private:
  friend class BatchReader;

  std::size_t record(std::size_t row) const { return selected_.empty() ? row : selected_[row]; }
  bool lacks_time(std::size_t row) const { return std::ranges::binary_search(untimed_, record(row)); }

  std::size_t size_ = 0;
  std::size_t file_ = 0;
  const Layout* layout_ = nullptr;
  std::vector<ColumnSource> sources_;
  std::vector<Vector> vectors_;
  Records* records_ = nullptr;
  std::span<const std::uint32_t> selected_;  // the record of each row; none if that is its own index
  bool all_regular_ = true;
  std::vector<TimeParts> time_parts_;
  std::vector<std::size_t> untimed_;  // the records that are bad for one of those, in ascending order
  std::optional<std::uint64_t> rows_before_;
};

// Lets a pass see only some of the rows, as if they were all.
struct RowFilter {
  // Adds the rows of a batch that stay, in ascending order. It may throw RowError.
  std::function<void(const Batch&, std::vector<std::uint32_t>& kept)> keep;
  std::size_t most_rows = ~std::size_t{0};  // in one batch of those that stay
};

// What a table knows of one of its files.
struct FileInTable {
  TableFile& file;
  std::size_t index;
  const std::string& source;  // the FILE that it is, or is below
  const Layout& first;        // of the table's first file
  const ComputedLayouts& computed;
};

// One thread's way through its chunks of one file.
class BatchReader {
 public:
  // All but the filter must outlive the reader.
  BatchReader(const FileInTable& input, const TableRequest& request, RowFilter filter = {});

  // The rows of a chunk that are neither blank nor a header, as far as any fault.
  std::uint64_t count_rows(const Chunk& chunk);
  void start(const Chunk& chunk, std::optional<std::uint64_t> rows_before = {});
  // Null at the end of the chunk. Throws RowError after the last good row.
  Batch* next();

  // Once the chunk has ended: reads it again as far as the row at this place, and returns its index in
  // batch(). It is quickest for places in ascending order.
  std::size_t revisit(Place place);
  const Batch& batch() const { return batch_; }

  // The last row of data that this thread has seen, if the file is delimited text.
  struct LastRow {
    Place place;
    std::string text;
  };
  const std::optional<LastRow>& last_row() const { return last_row_; }

 private:
  void rewind(const Chunk& chunk);
  bool advance();
  void take_vectors();
  void note_last_row();

  TableFile& file_;
  std::unique_ptr<Records> records_;
  RowFilter filter_;
  SliceBuffer constants_;  // @file, and then the values of the folders
  Batch batch_;
  const Chunk* chunk_ = nullptr;
  std::optional<std::uint64_t> rows_before_;
  bool chunk_is_regular_ = true;
  std::optional<std::size_t> revisited_;  // the row

  std::vector<std::uint32_t> kept_;
  std::span<const std::uint32_t> waiting_;  // those of them that no batch has had yet
  std::vector<Vector> unfiltered_;
  std::vector<Vector::Storage> storage_;
  std::optional<LastRow> last_row_;
};

}  // namespace stratfold
