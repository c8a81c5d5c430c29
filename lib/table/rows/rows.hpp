// Decodes a batch into typed columns, a column at a time. Only a row with something unusual in it is looked
// at on its own.
#pragma once

#include <functional>
#include <optional>

#include "table/columns/identity.hpp"
#include "table/columns/key_coder.hpp"
#include "table/columns/number_column.hpp"
#include "table/lint/notes.hpp"
#include "table/rows/batch.hpp"

namespace stratfold {

enum class RowStatus : std::uint8_t {
  full,
  unknown,     // no actual: only its key means anything
  unlabelled,  // sound, but takes no part; a split copies it
  idle,        // bare, bad or in no part; a split copies it too
  dropped,     // a blank line or a repeated header
};

// Speaks for the vectors that a caller has added to a batch, whose values stand somewhere else.
class AddedValues {
 public:
  virtual ~AddedValues() = default;

  virtual bool any_fault() const = 0;
  // What is wrong with a sound row's added values as a whole, if anything. It may throw RowError.
  virtual const Diagnostic* fault(std::size_t row) const = 0;
  // For a bad value in an added vector: what diagnose() says, with the place of that value. Nothing if the
  // caller keeps the fault to report it later; the row is then left out.
  virtual std::optional<Diagnostic> locate(std::size_t vector, std::size_t row,
                                           const std::function<Diagnostic()>& diagnose) = 0;
};

// One thread's view of a table: the batch in hand, and what it has learnt from earlier ones.
class Rows {
 public:
  // The arguments must outlive it.
  Rows(const ValueOptions& values, const TableRequest& request) : values_(values), request_(request) {}

  bool is_in(const Layout& layout) const { return layout_ == &layout; }
  // Call for the first batch of each file. The sources are in order of their uses, and those that are not of
  // a use of the request are passed over.
  void start_file(const Batch& batch, std::span<const ColumnSource> sources);
  // Throws RowError at the first bad row.
  void decode(const Batch& batch, AddedValues* added = nullptr);
  // For a caller that finds a fault of its own: leaves a row of the batch in hand out, without a word or as a
  // bad row.
  void set_aside(std::size_t row);
  void reject_judged(std::size_t row, Diagnostic what);
  void end_reading();

  const Batch& batch() const { return *batch_; }
  std::size_t size() const { return size_; }
  std::size_t file() const { return file_; }
  bool all_full() const { return all_full_; }
  RowStatus status(std::size_t row) const { return all_full_ ? RowStatus::full : statuses_[row]; }
  // If the selection numbers rows: how many come before this one in all the files. Every record counts but
  // blank lines, comments and headers.
  std::uint64_t number(std::size_t row) const {
    return numbers_.empty() ? first_number_ + row : numbers_[row];
  }

  // A declared column; where the use has several and each is read on its own, the one at `index`. Only
  // declare() makes a handle, and so the type is right.
  template <class Type>
  const Type& column(Handle<Type> handle, std::size_t index = 0) const {
    return static_cast<const Type&>(*columns_[first_columns_[handle.use()] + index].column);
  }
  // Of the text columns that are in the key.
  const KeyCoder& keys() const { return keys_; }
  // For a sound row: the digest of all its fields but a row name and the part. It may decide an assignment.
  Digest whole_row(std::size_t row) const;

  Notes notes() const;

 private:
  struct Decoder {
    std::unique_ptr<Column> column;
    const ColumnUse* use;
    std::size_t first_source;
    std::size_t sources;
  };

  void make_columns();
  bool is_unusual(std::size_t row) const;
  RowStatus settle(std::size_t row);
  RowStatus settle_values(std::size_t row);
  std::optional<Diagnostic> fault(const Decoder& decoder, std::size_t row) const;
  RowStatus reject(std::size_t row, Diagnostic what, Skipping cure = Skipping::offered);
  RowStatus reject_value(const Decoder& decoder, std::size_t row);
  void number_rows();

  const ValueOptions& values_;
  const TableRequest& request_;
  const Layout* layout_ = nullptr;
  std::size_t file_ = 0;
  std::vector<ColumnSource> sources_;
  std::vector<Vector> vectors_;  // for each source
  std::vector<Decoder> columns_;
  std::vector<std::size_t> first_columns_;  // for each use, and one more
  KeyCoder keys_;
  bool check_every_row_ = false;  // no column in use would notice a bare row or a repeated header

  const Batch* batch_ = nullptr;
  AddedValues* added_ = nullptr;
  bool any_added_fault_ = false;
  std::size_t size_ = 0;
  std::vector<const Decoder*> unusual_columns_;  // in this batch
  bool all_full_ = true;
  std::vector<RowStatus> statuses_;  // unless all are full
  std::uint64_t first_number_ = 0;
  std::uint64_t next_number_ = 0;
  std::vector<std::uint64_t> numbers_;  // none if the rows are numbered in a run
  Notes notes_;
  mutable std::string scratch_;
};

}  // namespace stratfold
