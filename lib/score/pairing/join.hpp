// Matches the rows of a table with their partners: one model's predictions, which stand somewhere else.
#pragma once

#include <memory>

#include "table/rows/table.hpp"

namespace stratfold {

// The values that each partner brings. Partners may come from files of different dialects, so the values are
// kept without their quotes, and in UTF-8.
class PartnerColumns {
 public:
  PartnerColumns() = default;
  // The columns of these uses, in this order, among the sources of the first file that has partners.
  PartnerColumns(const Layout& own, std::span<const ColumnSource> sources, std::vector<std::size_t> uses);

  std::size_t size() const { return sources_.size(); }
  // The index of each is its place among the partner's values.
  const std::vector<ColumnSource>& sources() const { return sources_; }

  // For each later file. Throws Error if its numbers would be read otherwise.
  void check_like(const Layout& layout) const;

  // Finds those values in the batches of one file.
  class Reader {
   public:
    Reader(const PartnerColumns& columns, const Batch& batch);
    // Valid until the next call for that index.
    std::string_view value(const Batch& batch, std::size_t index, std::size_t row) {
      const std::string_view raw = batch.vector(sources_[index].vector)[row];
      const Layout& layout = *sources_[index].field.layout;
      return is_own_value(raw) || !layout.is_delimited()
                 ? raw
                 : text_field(layout.value_of(raw, scratch_[index]), scratch_[index]);
    }

   private:
    std::vector<ColumnSource> sources_;
    std::vector<std::string> scratch_;
  };

 private:
  std::vector<std::size_t> uses_;
  std::shared_ptr<const Layout> layout_;  // by which the values are read
  std::vector<ColumnSource> sources_;
};

// One thread's view of a join, for one of the table's files: the rows that go with each batch.
class Partners {
 public:
  virtual ~Partners() = default;

  // Finds the partners of a batch, and returns whether any row has a fault.
  virtual bool match(const Batch& batch) = 0;
  virtual bool all_matched() const { return true; }
  virtual bool is_matched(std::size_t /*row*/) const { return true; }
  // One of the join's columns; absent for a row without a partner.
  virtual Vector values(std::size_t index) const = 0;
  // What is wrong with the row's partner as a whole, if anything. Throws RowError if the rows cannot be
  // matched.
  virtual const Diagnostic* fault(std::size_t row) const = 0;
  // Puts a diagnostic about a value of the row's partner in its place; or says that there is no partner.
  virtual Diagnostic locate(Diagnostic what, std::size_t row) const = 0;
};

class Join {
 public:
  virtual ~Join() = default;

  virtual const PartnerColumns& columns() const = 0;
  // For the file of this batch of the table.
  virtual std::unique_ptr<Partners> partners(const Batch& batch) = 0;
  // The table's first row that repeats a key, among those read so far.
  virtual std::optional<RowError> repeated_key() const { return std::nullopt; }
  // Call once the table has been read. Doubts a key without a partner that another spelling would match.
  virtual void doubt_keys(Observer& /*observer*/) {}
  // Call after doubt_keys(). Throws Error, doubts or warns if partners are left over.
  virtual void finish(Observer& observer) = 0;
  // Call after finish(), if the table is to be read again.
  virtual void rewind() = 0;
};

// The places of some uses in the request of the table and of each file of partners.
struct JoinUses {
  std::optional<std::size_t> actuals;
  std::size_t predictions = 0;
  std::optional<std::size_t> keys;
  std::optional<std::size_t> model;

  bool is_scored(std::size_t use) const { return use == actuals || use == predictions; }
};

// What every join knows of the table whose rows it matches.
struct JoinTarget {
  Table& table;
  JoinUses uses;
  // The table's rows are those of a model, so a partner that is left over is a row that this model lacks.
  bool is_a_model;
};

// A table of partners, which is open.
class PartnerFile {
 public:
  // Throws Error if it is empty.
  PartnerFile(TableRequest request, const JoinUses& uses, Observer& observer);

  Table& table() { return table_; }
  const Table& table() const { return table_; }
  const PartnerColumns& columns() const { return columns_; }
  // For a value of the row at that place.
  Diagnostic at(Diagnostic what, Place place) const;
  void report(const Notes& notes, Observer& observer) const;

 private:
  Table table_;
  PartnerColumns columns_;
};

// Reads all the partners.
std::unique_ptr<Join> join_by_key(std::unique_ptr<PartnerFile> file, const JoinTarget& target);
// The table must be read on one thread.
std::unique_ptr<Join> join_by_position(std::unique_ptr<PartnerFile> file, const JoinTarget& target);

}  // namespace stratfold
