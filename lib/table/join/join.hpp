// Matches the rows of a table with those of another file, such as a file of predictions.
#pragma once

#include <memory>

#include "table/files/table_file.hpp"
#include "table/lint/notes.hpp"

namespace stratfold {

// One thread's view of a joined file: the rows that go with a batch of the table's own.
class Partners {
 public:
  virtual ~Partners() = default;

  // Finds the partners of a batch, and returns whether any row has a fault.
  virtual bool match(const Records& records) = 0;
  virtual bool is_matched(std::size_t /*row*/) const { return true; }
  // The raw values of the joined layout's fields[index]; absent for a row without a partner.
  virtual Slices field(std::size_t index) const = 0;
  // What is wrong with the row's partner as a whole, if anything. Throws RowError if the rows cannot be
  // matched.
  virtual const Diagnostic* fault(std::size_t row) const = 0;
  // Puts a diagnostic about a value of the row's partner in its place; or says that there is no partner.
  virtual Diagnostic locate(Diagnostic what, std::size_t row) const = 0;
};

class Join {
 public:
  // Reads up to the first data row. The request is the joined file's own: see request_for_file.
  Join(const std::string& path, TableRequest request, Observer& observer);
  virtual ~Join() = default;

  const Layout& layout() const { return *file_.layout(); }
  const TableFile& file() const { return file_; }

  // Call before each of the table's files is read. It may add a field to that file's layout.
  virtual void prepare(Layout& own, const Layout& first, Observer& observer) = 0;
  virtual std::unique_ptr<Partners> partners(const Layout& own) = 0;
  // The table's first row that repeats a key, among those read so far.
  virtual std::optional<RowError> repeated_key() const { return std::nullopt; }
  // Call once the table has been read. Throws, maybe a RowError of the table, or warns if rows are left over.
  virtual void finish(Observer& observer) = 0;

 protected:
  Diagnostic locate(const RowError& error) const;
  // For a value on that line.
  Diagnostic at_line(Diagnostic what, std::uint64_t line) const;

  TableRequest request_;
  TableFile file_;
};

std::unique_ptr<Join> join_by_key(const std::string& path, TableRequest request, Observer& observer);
// The table must be read on one thread.
std::unique_ptr<Join> join_by_position(const std::string& path, TableRequest request, Observer& observer);

// What to ask of one file: 0 for the table's own, or 1 + an index into joined_files. The uses keep their
// places, and those of other files take nothing; the keys are one more. `foreign` is what the table's own
// files lack.
TableRequest request_for_file(const TableRequest& request, std::size_t file,
                              std::span<const ForeignField> foreign = {});

}  // namespace stratfold
