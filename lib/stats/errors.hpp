// The statistics behind mae, r2 and their like: the terms of ErrorSums, without weights or with them.
#pragma once

#include "stats/error_sums.hpp"
#include "stats/row_sums.hpp"

namespace stratfold {

// In the order of a state.
std::vector<Term> listed_terms(Terms terms);
// A term on each row's own. Term::largest_error, which is no sum, has none.
RowTerm row_term(Term term);

// Its terms are listed_terms(terms).
class Errors final : public Tallied<ErrorSums>, public Summed {
 public:
  explicit Errors(Terms terms);

  void total(std::span<const std::size_t> blocks, Totals& totals) override;
  void add(const ScoredRows& batch) override;
  void encode(std::size_t cell, const Emit& emit) override;

 private:
  bool decode_cell(ErrorSums& cell, Fields values, StateValues& reader) override;

  Terms terms_;
  std::vector<Term> listed_;
};

// The same with weights.
std::unique_ptr<RowSums> weighted_errors(Terms terms);

}  // namespace stratfold
