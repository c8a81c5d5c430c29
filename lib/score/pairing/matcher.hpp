// Adds the partners' values to the batches of a table, and has them decoded together.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "score/pairing/join.hpp"

namespace stratfold {

using Joins = std::vector<std::unique_ptr<Join>>;

// The columns of a batch once every join's values have been added to it, in order of their uses.
std::vector<ColumnSource> paired_sources(std::span<const ColumnSource> own, const Joins& joins,
                                         const JoinUses& uses);

// A row that needs a partner and has none is an error. It waits for the end of the pass, since only then is
// it known whether the key is merely spelt otherwise, and whether all of the row's group lacks partners.
struct UnmatchedRow {
  RowError error;
  std::size_t join;
  std::optional<std::string> group;  // the row's key among the text columns, if it has one
};

// Each thread has its own.
class Matcher final : private AddedValues {
 public:
  // The arguments must outlive it.
  Matcher(const Joins& joins, const JoinTarget& target)
      : joins_(joins), target_(target), absent_keys_(joins.size()), has_partner_(joins.size()) {}

  // Every call must be given the same Rows. Throws RowError.
  void decode(Batch& batch, Rows& rows);

  const std::optional<UnmatchedRow>& unmatched() const { return unmatched_; }
  // Whether this thread has met a row of the same group that has a partner.
  bool has_partner_beside(const UnmatchedRow& row) const;
  // The rows that take part, but have no partner in the join.
  std::uint64_t absent_keys(std::size_t join) const { return absent_keys_[join]; }

 private:
  bool any_fault() const override { return any_fault_; }
  const Diagnostic* fault(std::size_t row) const override;
  std::optional<Diagnostic> locate(std::size_t vector, std::size_t row,
                                   const std::function<Diagnostic()>& diagnose) override;

  void start_file(const Batch& batch, Rows& rows);
  void keep_unmatched(std::size_t row, std::size_t join, const std::function<Diagnostic()>& diagnose);
  void settle_borrowed(Rows& rows);
  void note_partners(std::size_t join);

  const Joins& joins_;
  const JoinTarget& target_;
  const Rows* rows_ = nullptr;
  std::vector<std::unique_ptr<Partners>> partners_;
  std::vector<std::size_t> join_of_vector_;  // of those that are added to a batch
  std::optional<BoundField> borrowed_;       // a column that the table lacks and the first join brings
  bool any_fault_ = false;

  std::optional<UnmatchedRow> unmatched_;  // the first
  std::vector<std::uint64_t> absent_keys_;
  std::vector<std::vector<std::uint8_t>> has_partner_;  // by join, and then by the id of a group
};

const UnmatchedRow* first_unmatched(std::span<const Matcher> matchers);
Diagnostic diagnose_unmatched(const UnmatchedRow& row, std::span<const Matcher> matchers);

}  // namespace stratfold
