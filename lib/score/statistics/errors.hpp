// The statistics behind mae, r2 and their like: the terms of ErrorSums, without weights or with them.
#pragma once

#include "score/statistics/error_sums.hpp"
#include "score/statistics/row_sums.hpp"

namespace stratfold {

// In the order of a state.
std::vector<Term> listed_terms(Terms terms);
// A term on each row's own. Term::largest_error, which is no sum, has none.
RowTerm row_term(Term term);

// Its terms are listed_terms(terms).
class Errors final : public Stored<ErrorSums>, public Summed {
 public:
  // With the blocks of the jackknife, more segments are worth summing the quick way.
  Errors(Terms terms, bool has_blocks);

  void total(Segments segments, Totals& totals) override;
  void add(const ScoredRows& batch) override;
  void seal(const IdNames& names) override;
  void encode(std::size_t cell, const Emit& emit) override;

 private:
  // The sums of some rows of one segment that share a scale, in plain integers, which are quicker than
  // ExactSums. Only the first segments have such stages.
  struct Stage {
    int scale = -1;  // while it is free
    std::uint64_t rows = 0;
    Int128 absolute_error = 0;
    Int128 error = 0;
    Int128 squared_error = 0;
    Int128 actual = 0;
    Int128 absolute_actual = 0;
    Int128 squared_actual = 0;
    std::int64_t largest_error = 0;
    std::int64_t zero_actuals = 0;
    GuardedSum relative_error = {};
  };

  static constexpr std::size_t stages_of_segment = 4;

  template <bool mae_only, bool one_scale>
  void add_staged(const ScoredRows& batch);
  void empty_stage(std::size_t index);
  bool decode_cell(ErrorSums& cell, Fields values, StateValues& reader) override;

  Terms terms_;
  std::size_t staged_segments_;
  std::vector<Term> listed_;
  std::vector<Stage> stages_;
};

// The same with weights.
std::unique_ptr<RowSums> weighted_errors(Terms terms);

}  // namespace stratfold
