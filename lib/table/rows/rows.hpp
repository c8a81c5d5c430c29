// Decodes a batch of records, a column at a time. Only a row with something unusual in it is looked at on
// its own.
#pragma once

#include <optional>

#include "table/columns/identity.hpp"
#include "table/columns/key_coder.hpp"
#include "table/columns/number_column.hpp"
#include "table/join/unmatched_rows.hpp"
#include "table/lint/notes.hpp"
#include "table/records/records.hpp"

namespace stratfold {

class Partners;

enum class Use : std::uint8_t {
  full,
  unknown,     // no actual: only its key means anything
  unlabelled,  // sound, but takes no part; a split copies it
  idle,        // bare, bad or in no part; a split copies it too
  dropped,     // a blank line or a repeated header
};

// One thread's view of a table: the batch in hand, and what it has learnt from earlier ones.
class Rows {
 public:
  explicit Rows(const TableRequest& request);
  ~Rows();

  // The sources are in order of their uses. There are partners for each joined file.
  void start_file(const Layout& layout, std::size_t file, std::unique_ptr<Records> records,
                  std::span<const ColumnSource> sources, std::vector<std::unique_ptr<Partners>> partners);
  // As Records::count_rows.
  std::uint64_t count_rows(const Chunk& chunk, std::uint32_t number) {
    return records_->count_rows(chunk, number);
  }
  void start_chunk(const Chunk& chunk, std::uint32_t number, std::uint64_t rows_before);
  // Moves to the next batch of the chunk. Throws RowError at the first bad row.
  bool next();
  void end_reading();

  std::size_t size() const { return size_; }
  bool all_full() const { return all_full_; }
  Use use(std::size_t row) const { return all_full_ ? Use::full : uses_[row]; }
  // If the request numbers rows: how many come before this one in all the files. Every record counts but
  // blank lines, comments and headers.
  std::uint64_t number(std::size_t row) const { return all_full_ ? first_number_ + row : numbers_[row]; }

  // A declared column; where the use has several and each is read on its own, the one at `index`.
  template <class Type>
  const Type& column(Handle<Type> handle, std::size_t index = 0) const {
    return static_cast<const Type&>(*columns_[first_columns_[handle.use] + index].column);
  }
  template <class Type>
  std::size_t count(Handle<Type> handle) const {
    return first_columns_[handle.use + 1] - first_columns_[handle.use];
  }
  // Of the text columns that are in the key.
  const KeyCoder& keys() const { return keys_; }
  Records& records() const { return *records_; }
  std::size_t file() const { return file_; }
  bool is_in(const Layout& layout) const { return layout_ == &layout; }

  // These take the text of a sound record of the chunk in hand. The digest is of all its fields but a row
  // name and the part, and may decide an assignment.
  Digest whole_row(std::string_view record) const;
  std::vector<std::string> key_of(Handle<IdentityColumn> handle, std::string_view record) const;

  Notes notes() const;
  const UnmatchedRows& unmatched() const { return unmatched_; }
  // The last data row that this thread has seen of the file.
  struct LastRow {
    Place place;
    std::string text;
  };
  const std::optional<LastRow>& last_row() const { return last_row_; }

 private:
  struct Reader {
    std::unique_ptr<Column> column;
    const ColumnUse* use;
    std::size_t first_source;
    std::size_t sources;
  };

  void make_columns();
  bool is_unusual(std::size_t row, bool all_regular) const;
  Use settle(std::size_t row);
  const ColumnSource* borrowed_source() const;
  Use settle_values(std::size_t row);
  Diagnostic fault(const Reader& reader, std::size_t row) const;
  Use reject(std::size_t row, Diagnostic what, Skipping cure = Skipping::offered);
  Use reject_value(const Reader& reader, std::size_t row);
  Use reject_unmatched(std::size_t row, std::size_t join, const std::function<Diagnostic()>& diagnose);
  void note_last_row();
  void note_absent_keys();
  void number_rows();

  const TableRequest& request_;
  const Layout* layout_ = nullptr;
  std::size_t file_ = 0;
  std::unique_ptr<Records> records_;
  std::vector<std::unique_ptr<Partners>> partners_;
  std::vector<ColumnSource> sources_;
  std::vector<Slices> raw_;  // for each source
  std::vector<Reader> columns_;
  std::vector<std::size_t> first_columns_;  // for each use, and one more
  KeyCoder keys_;
  bool check_every_row_ = false;  // no column in use would notice a bare row or a repeated header

  std::size_t size_ = 0;
  std::vector<const Reader*> unusual_columns_;  // in this batch
  bool all_full_ = true;
  std::vector<Use> uses_;
  std::uint64_t first_number_ = 0;
  std::uint64_t next_number_ = 0;
  std::vector<std::uint64_t> numbers_;  // unless all are full
  Notes notes_;
  UnmatchedRows unmatched_;
  std::optional<LastRow> last_row_;
  mutable std::string scratch_;
};

}  // namespace stratfold
