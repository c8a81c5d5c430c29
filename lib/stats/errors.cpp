#include "stats/errors.hpp"

#include <bit>
#include <stdexcept>

namespace stratfold {
namespace {

constexpr std::string_view errors_line = "errors";

bool is_signed_term(Term term) {
  return term == Term::error || term == Term::actual;
}

void put_error_term(Term term, std::size_t row, const Amount& error, const Amount& actual,
                    RowAmounts& amounts) {
  switch (term) {
    case Term::absolute_error:
      return amounts.put(row, abs(error));
    case Term::error:
      return amounts.put(row, error);
    case Term::squared_error:
      return amounts.put(row, error * error);
    case Term::relative_error:
      return actual.is_zero() ? void() : amounts.put_quotient(row, abs(error), abs(actual));
    case Term::zero_actuals:
      return amounts.put(row, Amount(actual.is_zero() ? 1 : 0));
    case Term::actual:
      return amounts.put(row, actual);
    case Term::absolute_actual:
      return amounts.put(row, abs(actual));
    case Term::squared_actual:
      return amounts.put(row, actual * actual);
    case Term::largest_error:
      throw std::logic_error("the largest error is not a sum");
  }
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
      const Amount actual(batch.actual_values[row]);
      put_error_term(term, row, Amount(batch.predicted_values[0][row]) - actual, actual, amounts);
    });
  };
  return {put, is_signed_term(term)};
}

Errors::Errors(Terms terms)
    : Tallied(errors_line, {}, 1 + static_cast<std::size_t>(std::popcount(terms))),
      terms_(terms),
      listed_(listed_terms(terms)) {}

void Errors::add(const ScoredRows& batch) {
  // With the terms a constant, the loop for MAE alone has nothing else in it.
  const auto add_all = [&](auto wanted) {
    batch.for_each_known([wanted, cells = cells_by_block(batch), blocks = batch.blocks,
                          actual = batch.actual_values,
                          predicted = batch.predicted_values[0]](std::size_t row) {
      cells[blocks[row]].add(predicted[row], actual[row], wanted);
    });
  };
  constexpr std::integral_constant<Terms, terms_of(Term::absolute_error)> mae_only;
  terms_ == mae_only ? add_all(mae_only) : add_all(terms_);
}

void Errors::total(std::span<const std::size_t> blocks, Totals& totals) {
  ErrorSums pooled;
  const ErrorSums* sums = &pooled;
  for_each_cell(blocks, [&](std::size_t cell) {
    if (blocks.size() == 1 && (*this)[cell].is_summed()) {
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
