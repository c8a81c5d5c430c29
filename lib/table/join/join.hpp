// Matches the rows of a table with their partners: one model's predictions, which stand somewhere else.
#pragma once

#include <memory>

#include "table/files/table_files.hpp"
#include "table/lint/notes.hpp"

namespace stratfold {

// One thread's view of a join: the rows that go with a batch of the table's own.
class Partners {
 public:
  virtual ~Partners() = default;

  // Finds the partners of a batch, and returns whether any row has a fault.
  virtual bool match(const Records& records) = 0;
  virtual bool all_matched() const { return true; }
  virtual bool is_matched(std::size_t /*row*/) const { return true; }
  // The raw values of the joined layout's fields[index]; absent for a row without a partner.
  virtual Slices field(std::size_t index) const = 0;
  // What is wrong with the row's partner as a whole, if anything. Throws RowError if the rows cannot be
  // matched.
  virtual const Diagnostic* fault(std::size_t row) const = 0;
  // Puts a diagnostic about a value of the row's partner in its place; or says that there is no partner.
  virtual Diagnostic locate(Diagnostic what, std::size_t row) const = 0;
};

// A file of partners, read up to its first data row.
struct JoinedFile {
  JoinedFile(const std::string& path, TableRequest own_request, Observer& observer);

  Layout& layout() { return *file.layout(); }
  const Layout& layout() const { return *file.layout(); }
  Diagnostic locate(const RowError& error) const;
  // For a value on that line.
  Diagnostic at_line(Diagnostic what, std::uint64_t line) const;
  void warn(const Notes& notes, Observer& observer) const;

  TableRequest request;
  TableFile file;
};

class Join {
 public:
  virtual ~Join() = default;

  // Of the partners' values.
  virtual const Layout& layout() const = 0;
  // Null unless the partners have a file of their own.
  virtual const TableFile* file() const { return nullptr; }

  // Call before each of the table's files is read. It may add watched fields to that file's layout.
  virtual void prepare(Layout& /*own*/, const Layout& /*first*/, Observer& /*observer*/) {}
  virtual std::unique_ptr<Partners> partners(const Layout& own) = 0;
  // The table's first row that repeats a key, among those read so far.
  virtual std::optional<RowError> repeated_key() const { return std::nullopt; }
  // Call once the table has been read. Doubts a key without a partner that another spelling would match.
  virtual void doubt_keys(const TableFiles& /*own*/, Observer& /*observer*/) {}
  // Call after that. Throws Error, or warns, if rows are left over.
  virtual void finish(const TableFiles& own, Observer& observer) = 0;
};

std::unique_ptr<Join> join_by_key(std::unique_ptr<JoinedFile> joined);
// The table must be read on one thread.
std::unique_ptr<Join> join_by_position(std::unique_ptr<JoinedFile> joined);

// Whether the field holds an actual or a prediction.
bool is_scored(const Field& field, const TableRequest& request);

}  // namespace stratfold
