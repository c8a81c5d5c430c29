// Decodes a batch of records, a column at a time. Only a row with something unusual in it is looked at on
// its own.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "csv/guess/later_header.hpp"
#include "csv/scanner.hpp"
#include "rows/identity.hpp"
#include "rows/key_coder.hpp"
#include "rows/notes.hpp"
#include "rows/number_column.hpp"

namespace stratfold {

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
  explicit Rows(const TableRequest& request) : request_(request), identities_(request) {}

  void start_file(const Layout& layout, std::size_t file);
  void start_chunk(const Chunk& chunk, std::uint32_t number) { scanner_->start(chunk, number); }
  // Moves to the next batch of the chunk. Throws RowError at the first bad row.
  bool next();
  void end_reading() { keys_.end_reading(); }

  std::size_t size() const { return scanner_->size(); }
  bool all_full() const { return all_full_; }
  Use use(std::size_t row) const { return all_full_ ? Use::full : uses_[row]; }
  const KeyCoder& keys() const { return keys_; }
  const Number* numbers(std::size_t column) const { return numbers_[column].numbers(); }
  const IdentityReader& identities() const { return identities_; }
  const Scanner& scanner() const { return *scanner_; }
  std::size_t file() const { return file_; }

  Notes notes() const;
  // The last data row that this thread has seen of the file.
  struct LastRow {
    Place place;
    std::string text;
  };
  const std::optional<LastRow>& last_row() const { return last_row_; }

 private:
  bool is_unusual(std::size_t row) const;
  Use settle(std::size_t row);
  bool has_right_width(std::size_t row) const;
  std::string describe_width(std::size_t row) const;
  void check_encoding(std::size_t row) const;
  std::optional<Use> settle_missing(std::size_t row);
  std::optional<std::string> find_bad_value(std::size_t row) const;
  Use reject(std::size_t row, const std::string& what);
  void note_last_row();

  TextColumn::Verdict verdict(std::size_t column, std::size_t row) const;
  std::string text_value(std::size_t column, std::size_t row) const;
  std::string name_of(const Field& field) const;
  RowError error(std::size_t row, const std::string& what) const;

  const TableRequest& request_;
  const Layout* layout_ = nullptr;
  std::size_t file_ = 0;
  std::optional<Scanner> scanner_;  // its columns are the text fields, the number fields, then the identity
  std::vector<Field> text_fields_;
  std::vector<Field> number_fields_;
  KeyCoder keys_;
  std::vector<NumberColumn> numbers_;
  IdentityReader identities_;

  std::size_t needed_width_ = 0;
  bool check_every_row_ = false;  // no column in use would notice a bare row or a repeated header
  std::optional<LaterHeader> later_header_;

  bool all_full_ = true;
  std::vector<Use> uses_;
  Notes notes_;
  std::optional<LastRow> last_row_;
};

}  // namespace stratfold
