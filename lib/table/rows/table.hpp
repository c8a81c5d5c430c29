// One or more files read as a table, by as many threads as are allowed.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "table/files/members_seen.hpp"
#include "table/files/table_file.hpp"
#include "table/rows/rows.hpp"

namespace stratfold {

class Join;

// What a thread may do once it has seen all of a chunk.
struct ChunkEnd {
  const Chunk& chunk;
  const Layout& layout;
  Schedule& schedule;

  template <class Work>
  bool in_order(Step step, Work work) const {
    return schedule.in_order(step, chunk.number, work);
  }
};

// The work of one pass. `thread` is below Table::threads(), and no two calls with the same one overlap.
struct Pass {
  std::function<void(std::size_t thread, const Rows&)> add;
  std::function<void(std::size_t thread, const ChunkEnd&)> end_chunk;  // optional
  // Optional; for the threads that took part. Only the columns' values and the keys are still of use.
  std::function<void(std::size_t thread, const Rows&)> finish;
  // Optional; called on the first pass, once the columns are known and before any row is read.
  std::function<void()> begin;
};

// The work of two passes in one.
Pass both(const Pass& first, const Pass& second);

class Table {
 public:
  Table(TableRequest request, Observer& observer);
  ~Table();

  // Throws Error for the first bad row in the input, whichever thread meets it. The first pass warns of all
  // but missing values; only a request that copies rows allows more passes.
  void read(const Pass& pass);

  const TableRequest& request() const { return request_; }
  // For Pass::begin: the labels of the listed uses, where the header names them.
  void set_labels(LabelSet labels) { own_request_.labels = request_.labels = std::move(labels); }
  std::size_t threads() const { return request_.tuning.threads; }

  // These are known after the first pass.
  const Notes& notes() const { return notes_; }
  // Of the first file that has any rows or a header; null if none has.
  const Layout* layout() const { return first_ ? first_->layout() : nullptr; }
  // The columns of a use; none if there is no layout. These two may be called from Pass::begin on.
  template <class Type>
  std::vector<BoundField> fields(Handle<Type> handle) const {
    return fields_of_use(handle.use);
  }
  // The text columns in the key that treat a missing value so.
  std::size_t key_fields(IfMissing kind) const;
  const InputFile& file(std::size_t index) const { return inputs_[index].bytes(); }
  std::string locate(Place place) const;
  Diagnostic at(const Diagnostic& diagnostic, Place place) const;
  // For messages about the input as a whole.
  std::string name() const;

 private:
  using Readers = std::vector<std::unique_ptr<Rows>>;

  void read_first(std::size_t index, const Pass& pass, Readers& readers);
  void read_again(std::size_t index, const Pass& pass, Readers& readers);
  void open_joins(Layout& own);
  const TableFile& file_of(Place place) const;
  void read_rows(std::size_t index, const Pass& pass, Readers& readers);
  std::optional<RowError> first_fault(std::optional<RowError> fault) const;
  void note_totals(const TableFile& input, const Readers& readers);
  void end_first_pass();
  std::vector<ColumnSource> sources_of(const Layout& layout) const;
  std::vector<BoundField> fields_of_use(std::size_t use) const;

  TableRequest request_;
  TableRequest own_request_;  // what is asked of the table's own files
  Observer& observer_;
  std::deque<TableFile> inputs_;
  const TableFile* first_ = nullptr;
  std::vector<std::unique_ptr<Join>> joins_;
  bool read_before_ = false;
  MembersSeen members_;
  Notes notes_;
  Occurrences totals_;
};

}  // namespace stratfold
