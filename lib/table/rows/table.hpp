// One or more files read as a table, by as many threads as are allowed.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "table/files/members_seen.hpp"
#include "table/files/table_files.hpp"
#include "table/rows/rows.hpp"

namespace stratfold {

class Joins;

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

  // Throws Error for the first bad row in the input, whichever thread meets it. The first pass reports its
  // doubts, and warns of all but missing values; only a request that rereads or copies rows allows more
  // passes.
  void read(const Pass& pass);

  const TableRequest& request() const { return request_; }
  // For Pass::begin: the labels of the listed uses, where the header names them.
  void set_labels(ListedLabels labels) { own_request_.labels = request_.labels = std::move(labels); }
  std::size_t threads() const { return request_.tuning.threads; }

  // These are known from Pass::begin on.
  // Of the first file that has any rows or a header; null if none has.
  const Layout* layout() const { return files_.first_layout(); }
  // The joined files as they were typed, or the base and then the other models; none if nothing is joined.
  const std::vector<std::string>& model_names() const;
  // The columns of a use; none if there is no layout.
  template <class Type>
  std::vector<BoundField> fields(Handle<Type> handle) const {
    return fields_of_use(handle.use);
  }
  // The text columns in the key that treat a missing value so.
  std::size_t key_fields(IfMissing kind) const;

  // These are known after the first pass.
  const Notes& notes() const { return notes_; }
  // The rows that take part, but have no partner among the predictions of model_names()[model].
  std::uint64_t absent_keys(std::size_t model) const;
  // These take an index into the request's files. A file without rows or a header has no layout.
  const InputFile& file(std::size_t index) const { return files_[index].bytes(); }
  const Layout* layout_of(std::size_t index) const { return files_[index].layout(); }
  // What to say if the file is JSON Lines, and some member of the use is in none of its rows.
  template <class Type>
  std::optional<Diagnostic> absent_member(Handle<Type> handle, std::size_t index) const {
    return layout_of(index) ? members_.diagnose_absent(*layout_of(index), handle.use) : std::nullopt;
  }
  // For a pass of the caller's own over each file that has a layout.
  void each_file(const std::function<void(TableFile&)>& work);

  // These are for the places of any pass.
  std::size_t file_index(Place place) const { return files_.index_of(place); }
  std::uint64_t line_of(Place place) const { return files_.line_of(place); }
  std::string locate(Place place) const { return files_.locate(place); }
  Diagnostic at(const Diagnostic& diagnostic, Place place) const { return files_.at(diagnostic, place); }
  // For messages about the input as a whole.
  std::string name() const;

 private:
  using Readers = std::vector<std::unique_ptr<Rows>>;

  void read_first(std::size_t index, const Pass& pass, Readers& readers);
  void read_again(std::size_t index, const Pass& pass, Readers& readers);
  void begin(std::size_t first_file, const Pass& pass);
  void read_rows(std::size_t index, const Pass& pass, Readers& readers);
  std::optional<RowError> first_fault(std::optional<RowError> fault, const Readers& readers) const;
  void note_file(const Layout& own, const Readers& readers);
  void end_first_pass(const Readers& readers);
  std::vector<BoundField> fields_of_use(std::size_t use) const;

  TableRequest request_;
  TableRequest own_request_;  // what is asked of the table's own files
  Observer& observer_;
  TableFiles files_;
  std::unique_ptr<Joins> joins_;
  std::vector<ColumnSource> first_sources_;
  bool read_before_ = false;
  std::uint64_t rows_numbered_ = 0;  // in this pass
  MembersSeen members_;
  Notes notes_;
  Occurrences totals_;
};

}  // namespace stratfold
