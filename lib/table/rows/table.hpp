// One relation: one or more files read as a table, by as many threads as are allowed.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "table/files/members_seen.hpp"
#include "table/files/table_files.hpp"
#include "table/rows/rows.hpp"

namespace stratfold {

// What a thread may do once it has seen all of a chunk.
struct ChunkEnd {
  const Chunk& chunk;
  const Layout& layout;
  Schedule& schedule;
  std::uint64_t turn;   // the chunk's number in the schedule
  BatchReader& reader;  // to revisit a row

  template <class Work>
  bool in_order(Step step, Work work) const {
    return schedule.in_order(step, turn, work);
  }
};

// The work of one pass over the batches. `thread` is below Table::threads(), and no two calls with the same
// one overlap. Threads may be in different files, unless the scan is preliminary. All but `add` is optional.
struct Scan {
  std::function<void(std::size_t thread, Batch&)> add;
  std::function<void(std::size_t thread, const ChunkEnd&)> end_chunk = {};
  // Once the threads have stopped, after one file or several, with the first bad row if there is one. It may
  // put another there.
  std::function<void(std::optional<RowError>& fault)> end_file = {};
  std::function<RowFilter()> make_filter = {};  // for each thread and file
  // It only prepares the first pass, which will make the checks of reading.
  bool is_preliminary = false;
};

// The work of one pass over the decoded rows. All but `add` is optional.
struct Pass {
  std::function<void(std::size_t thread, const Rows&)> add;
  std::function<void(std::size_t thread, const ChunkEnd&)> end_chunk;
  // For the threads that had rows. Only the columns' values and the keys are still of use.
  std::function<void(std::size_t thread, const Rows&)> finish;
  // Called on the first pass, once the columns are known and before any row is read.
  std::function<void()> begin;
};

// The work of two passes in one.
Pass both(const Pass& first, const Pass& second);

// Each thread's Rows, for one pass.
class Decoders {
 public:
  // The arguments must outlive it.
  Decoders(const ValueOptions& values, const TableRequest& request)
      : values_(values), request_(request), by_thread_(request.input.tuning.threads) {}

  Rows& operator[](std::size_t thread);
  Notes notes() const;
  // Calls Pass::finish, side by side, and frees the rows.
  void finish(const Pass& pass);

 private:
  const ValueOptions& values_;
  const TableRequest& request_;
  std::vector<std::unique_ptr<Rows>> by_thread_;
};

class Table {
 public:
  // Throws Error if a folder among the FILEs is not one table.
  Table(TableRequest request, Observer& observer);
  ~Table();

  const TableRequest& request() const { return request_; }
  // The real files, to which every index of a file refers.
  const std::vector<DataFile>& files() const { return paths_; }
  // The FILE that one of them is, or is below.
  const std::string& source_of(std::size_t index) const { return request_.files[paths_[index].source]; }
  std::size_t threads() const { return request_.input.tuning.threads; }

  // Reads up to the first row, unless that has been done, and returns layout(). Any pass starts with this.
  const Layout* open();
  // Before the first pass: gives every batch one more vector, of use Field::watched, for this column of
  // layout() or else for its range index, and returns the vector's index. Its values never make a row bad.
  std::size_t watch(std::optional<std::size_t> column);

  // These throw Error for the first bad row in the input, whichever thread meets it. The first pass reports
  // its doubts, and warns of all but missing values; only a request that rereads or copies rows allows more.
  void scan(const Scan& scan);
  void read(const Pass& pass);
  // A pass, a batch at a time on the caller's thread. Null at the end, after which rewind() starts another.
  Batch* next_batch();
  void rewind();

  // These are known once the table is open.
  // Of the first file that has any rows or a header; null if none has.
  const Layout* layout() const { return files_.first_layout(); }
  // The request's, but that a decimal comma applies to delimited text alone.
  const ValueOptions& values() const { return values_; }
  LabelChecks label_checks() const;
  // As the batches of that first file have them.
  const std::vector<ColumnSource>& sources() const { return first_sources_; }
  // The columns of a use; none if there is no layout.
  std::vector<BoundField> fields(Handle<Column> handle) const {
    return fields_of_use(first_sources_, handle.use());
  }
  // The text columns in the key that treat a missing value so.
  std::size_t key_fields(IfMissing kind) const;
  std::vector<std::string> key_names(IfMissing kind) const;  // as names_of

  // These are known after the first pass.
  const Notes& notes() const { return notes_; }  // if read() made it
  // For a first pass by scan(): reports what decoding noticed, and doubts a last row of totals.
  void report(Notes notes);
  const std::string& name_of(std::size_t index) const { return files_.name_of(index); }
  // A file without rows or a header has no layout. If the table is read only once, read() may forget a file
  // of delimited text as soon as no thread is in it, after which it has neither of these two.
  const InputFile& file(std::size_t index) const { return files_[index].bytes(); }
  const Layout* layout_of(std::size_t index) const {
    return files_.is_kept(index) ? files_[index].layout() : nullptr;
  }
  // What to say if the file is JSON Lines, and some member of the use is in none of its rows.
  std::optional<Diagnostic> absent_member(Handle<Column> handle, std::size_t index) const {
    return layout_of(index) ? members_.diagnose_absent(*layout_of(index), handle.use()) : std::nullopt;
  }
  // For a pass of the caller's own over each file that has a layout.
  void each_file(const std::function<void(TableFile&)>& work);

  // These are for the places of any pass.
  std::size_t file_index(Place place) const { return files_.index_of(place); }
  std::uint64_t line_of(Place place) const { return files_.line_of(place); }
  std::string locate(Place place) const { return files_.locate(place); }
  Diagnostic at(const Diagnostic& diagnostic, Place place) const { return files_.at(diagnostic, place); }
  // With any better cure that the head of its file suggests.
  Diagnostic locate(const RowError& error) const;
  // For messages about the input as a whole.
  std::string name() const;

 private:
  using Readers = std::vector<std::unique_ptr<BatchReader>>;
  struct Cursor;

  void bind_late_members();
  TableFile& start_file(std::size_t index);
  void scan_file(TableFile& file, std::size_t index, const Scan& scan, Readers& readers);
  void scan_small_files(const Scan& scan);
  std::unique_ptr<BatchReader> make_reader(std::size_t index, const Scan& scan);
  void scan_chunk(const Scan& scan, std::size_t thread, const ChunkEnd& work);
  void stop_at_fault(const Scan& scan, const std::function<void()>& read);
  void end_file(std::size_t index, Readers readers, bool is_preliminary);
  void end_first_pass();

  const std::vector<DataFile> paths_;
  const TableRequest request_;
  const ComputedLayouts computed_;
  Observer& observer_;
  TableFiles files_;
  bool is_open_ = false;
  ValueOptions values_;
  std::vector<std::optional<std::size_t>> watched_;
  std::vector<ColumnSource> first_sources_;
  std::size_t files_started_ = 0;
  bool read_before_ = false;
  std::uint64_t rows_numbered_ = 0;  // in this pass
  std::unique_ptr<Cursor> cursor_;
  Notes notes_;
  std::mutex mutex_;  // guards the two below
  MembersSeen members_;
  Occurrences totals_;
};

}  // namespace stratfold
