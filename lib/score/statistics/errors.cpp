#include "score/statistics/errors.hpp"

#include <bit>

namespace stratfold {
namespace {

constexpr std::string_view errors_line = "errors";

bool is_signed_term(Term term) {
  return term == Term::error || term == Term::actual;
}

template <Term term>
bool put_short_errors(const ScoredRows& batch, ShortAmount* amounts) {
  bool all_short = true;
  batch.for_each_known(
      [&, predicted = batch.predicted_values[0], actual = batch.actual_values](std::size_t row) {
        const std::optional<ShortError> pair = ShortError::of(predicted[row], actual[row]);
        if (!pair) {
          all_short = false;
        } else if constexpr (term == Term::squared_error) {
          all_short &= !__builtin_mul_overflow(pair->error, pair->error, &amounts[row].units);
          amounts[row].scale = 2 * pair->scale;
        } else {
          amounts[row] = {term == Term::error ? pair->error : pair->distance, pair->scale};
        }
      });
  return all_short;
}

// Whether all the values are short and have the same places, as prices do.
bool has_one_scale(const ScoredRows& batch) {
  const Number* const predictions = batch.predicted_values[0];
  for (std::size_t row = 0; row < batch.size; ++row) {
    const Number& p = predictions[row];
    const Number& a = batch.actual_values[row];
    if ((p.scale ^ predictions->scale) | (a.scale ^ predictions->scale) | p.wide | a.wide) return false;
  }
  return batch.size > 0;
}

}  // namespace

std::vector<Term> listed_terms(Terms terms) {
  std::vector<Term> listed;
  for (std::size_t term = 0; term < term_count; ++term) {
    if (terms & terms_of(Term(term))) listed.push_back(Term(term));
  }
  return listed;
}

RowTerm row_term(Term term) {
  const auto put = [term](const ScoredRows& batch, RowAmounts& amounts) {
    batch.for_each_known([&](std::size_t row) {
      Residual(batch.predicted_values[0][row], batch.actual_values[row])
          .for_each_piece(term, [&](const auto&... factors) { amounts.put(row, (... * factors)); });
    });
  };
  if (term == Term::absolute_error) return {put, false, put_short_errors<Term::absolute_error>};
  if (term == Term::error) return {put, true, put_short_errors<Term::error>};
  if (term == Term::squared_error) return {put, false, put_short_errors<Term::squared_error>};
  return {put, is_signed_term(term)};
}

Errors::Errors(Terms terms, bool has_blocks)
    : Stored(errors_line, {}, 1 + static_cast<std::size_t>(std::popcount(terms))),
      terms_(terms),
      staged_segments_(has_blocks ? 8192 : 2048),
      listed_(listed_terms(terms)) {}

template <bool mae_only, bool one_scale>
void Errors::add_staged(const ScoredRows& batch) {
  ErrorSums* const cells = cells_by_segment(batch);
  const std::size_t staged_segments = staged_segments_;
  stages_.resize(std::min(batch.segment_count, staged_segments) * stages_of_segment);
  Stage* const stages = stages_.data();
  const std::uint32_t* const segments = batch.segments;
  const Number* const actuals = batch.actual_values;
  const Number* const predictions = batch.predicted_values[0];
  const int scale = one_scale ? predictions->scale : 0;
  batch.for_each_known([ =, this ](std::size_t row) __attribute__((always_inline)) {
    const Terms wanted = mae_only ? terms_of(Term::absolute_error) : terms_;
    const std::size_t segment = segments[row];
    const std::optional<ShortError> pair =
        segment >= staged_segments ? std::nullopt
        : one_scale                ? ShortError::of(predictions[row].units, actuals[row].units, scale)
                                   : ShortError::of(predictions[row], actuals[row]);
    if (!pair) return cells[segment].add(predictions[row], actuals[row], wanted);
    const std::size_t index =
        segment * stages_of_segment + static_cast<unsigned>(pair->scale) % stages_of_segment;
    Stage& stage = stages[index];
    if (stage.scale != pair->scale) [[unlikely]] {
      if (stage.scale >= 0) return cells[segment].add(predictions[row], actuals[row], wanted);
      stage.scale = pair->scale;
    }
    stage.absolute_error += pair->distance;
    ++stage.rows;
    if (mae_only) return;
    stage.error += pair->error;
    stage.squared_error += Int128{pair->distance} * pair->distance;
    stage.largest_error = std::max(stage.largest_error, pair->distance);
    stage.zero_actuals += pair->actual == 0;
    stage.actual += pair->actual;
    stage.absolute_actual += abs(Scaled{pair->actual}).units;
    stage.squared_actual += Int128{pair->actual} * pair->actual;
    if ((wanted & terms_of(Term::relative_error)) && pair->actual != 0)
      stage.relative_error.add(pair->distance, static_cast<std::uint64_t>(abs(Scaled{pair->actual}).units));
    // Below this, there is room for one more square.
    if ((stage.squared_error | stage.squared_actual) >> 122 != 0) [[unlikely]]
      empty_stage(index);
  });
}

void Errors::empty_stage(std::size_t index) {
  const Stage stage = std::exchange(stages_[index], {});
  if (stage.scale < 0) return;
  const std::array<Scaled, term_count> sums{{{stage.absolute_error, stage.scale},
                                             {stage.error, stage.scale},
                                             {stage.squared_error, 2 * stage.scale},
                                             {stage.largest_error, stage.scale},
                                             {},
                                             {stage.zero_actuals},
                                             {stage.actual, stage.scale},
                                             {stage.absolute_actual, stage.scale},
                                             {stage.squared_actual, 2 * stage.scale}}};
  ErrorSums& cell = open_cell(static_cast<std::uint32_t>(index / stages_of_segment));
  cell.sum_kept_rows();
  cell.add_rows(stage.rows);
  for (const Term term : listed_) cell.add_scaled(term, sums[static_cast<std::size_t>(term)]);
  if (terms_ & terms_of(Term::relative_error)) cell.add(Term::relative_error, stage.relative_error.value());
}

void Errors::add(const ScoredRows& batch) {
  if (terms_ != terms_of(Term::absolute_error)) return add_staged<false, false>(batch);
  has_one_scale(batch) ? add_staged<true, true>(batch) : add_staged<true, false>(batch);
}

void Errors::seal(const IdNames& names) {
  for (std::size_t index = 0; index < stages_.size(); ++index) empty_stage(index);
  Stored::seal(names);
}

void Errors::total(Segments segments, Totals& totals) {
  ErrorSums pooled;
  const ErrorSums* sums = &pooled;
  for_each_cell(segments, [&](std::size_t cell) {
    if (segments.size() == 1 && (*this)[cell].is_summed()) {
      sums = &(*this)[cell];
    } else {
      pooled.merge((*this)[cell]);
    }
  });
  pooled.sum_kept_rows();
  totals.weight = {sums->rows()};
  totals.terms.clear();
  for (const Term term : listed_) totals.terms.push_back(sums->value(term));
}

void Errors::encode(std::size_t cell, const Emit& emit) {
  ErrorSums sums;
  sums.merge((*this)[cell]);
  sums.sum_kept_rows();
  std::vector<std::string> values{std::to_string(sums.rows())};
  for (const Term term : listed_) values.push_back(state_text(sums.value(term)));
  emit(values);
}

bool Errors::decode_cell(ErrorSums& cell, Fields values, StateValues& reader) {
  const std::optional<std::uint64_t> count = reader.rows(values[0]);
  cell.add_rows(count.value_or(0));
  for (std::size_t i = 0; i < listed_.size(); ++i) {
    const std::optional<BigNumber> sum = reader.sum(values[i + 1], is_signed_term(listed_[i]));
    if (!sum) return false;
    cell.add(listed_[i], *sum);
  }
  return count.has_value();
}

std::unique_ptr<RowSums> weighted_errors(Terms terms) {
  std::vector<RowTerm> each;
  for (const Term term : listed_terms(terms)) each.push_back(row_term(term));
  return std::make_unique<RowSums>(errors_line, KeySchema(), std::move(each), true);
}

}  // namespace stratfold
