// The metrics of values that come from the sums of ErrorSums.
#include "score/statistics/errors.hpp"

#include <array>

#include "score/metrics/families.hpp"

namespace stratfold {
namespace {

// The weight is positive.
struct ErrorTotals {
  Fraction operator[](Term term) const { return sums[static_cast<std::size_t>(term)].fraction(); }
  Fraction mean(Term term) const { return (*this)[term] / weight; }

  Fraction weight;
  std::array<BigNumber, term_count> sums = {};
};

struct ErrorMetric : Metric {
  Terms terms;  // that the formula reads; states hold them, so they may not change
  Figure (*formula)(const ErrorTotals&);
};

template <Term term>
Figure mean_error(const ErrorTotals& totals) {
  return totals.mean(term);
}

template <Term term>
RowTerm error_of_row(const ScoreRequest& /*request*/) {
  return row_term(term);
}

Figure rmse(const ErrorTotals& totals) {
  return Figure::root(totals.mean(Term::squared_error));
}

Figure r2(const ErrorTotals& totals) {
  const Fraction spread = totals[Term::squared_actual] - totals[Term::actual] * totals.mean(Term::actual);
  return Figure::ratio(spread - totals[Term::squared_error], spread);
}

Figure max_error(const ErrorTotals& totals) {
  return totals[Term::largest_error];
}

Figure mape(const ErrorTotals& totals) {
  return totals[Term::zero_actuals].numerator > 0 ? Figure()
                                                  : Figure::guarded(totals.mean(Term::relative_error));
}

Figure wape(const ErrorTotals& totals) {
  return Figure::ratio(totals[Term::absolute_error], totals[Term::absolute_actual]);
}

constexpr std::array error_metrics{
    ErrorMetric{{.name = "mae", .test = Test::paired_t, .row_loss = error_of_row<Term::absolute_error>},
                terms_of(Term::absolute_error),
                mean_error<Term::absolute_error>},
    ErrorMetric{{.name = "mse", .test = Test::paired_t, .row_loss = error_of_row<Term::squared_error>},
                terms_of(Term::squared_error),
                mean_error<Term::squared_error>},
    ErrorMetric{{.name = "rmse", .exactness = Exactness::digits}, terms_of(Term::squared_error), rmse},
    ErrorMetric{{.name = "r2",
                 .undefined_when = "the actuals are all equal",
                 .better = Better::higher,
                 .range = {std::nullopt, 1}},
                terms_of(Term::squared_error, Term::actual, Term::squared_actual),
                r2},
    ErrorMetric{{.name = "bias",
                 .better = Better::neither,
                 .range = {std::nullopt},
                 .test = Test::paired_t,
                 .row_loss = error_of_row<Term::error>},
                terms_of(Term::error),
                mean_error<Term::error>},
    ErrorMetric{{.name = "max-error", .test = std::nullopt, .takes_weights = false},
                terms_of(Term::largest_error),
                max_error},
    ErrorMetric{{.name = "mape",
                 .undefined_when = "an actual is zero",
                 .exactness = Exactness::digits,
                 .test = Test::paired_t,
                 .row_loss = error_of_row<Term::relative_error>,
                 .row_is_undefined = error_of_row<Term::zero_actuals>},
                terms_of(Term::relative_error, Term::zero_actuals),
                mape},
    ErrorMetric{{.name = "wape", .undefined_when = "every actual is zero"},
                terms_of(Term::absolute_error, Term::absolute_actual),
                wape},
};

class ErrorScorer final : public SummedScorer {
 public:
  ErrorScorer(Summed& sums, std::vector<const ErrorMetric*> metrics, Terms terms)
      : SummedScorer(sums), metrics_(std::move(metrics)), listed_(listed_terms(terms)) {}

 private:
  void put(const Summed::Totals& totals, Sheet& sheet) override {
    by_term_.weight = totals.weight.fraction();
    for (std::size_t i = 0; i < listed_.size(); ++i)
      by_term_.sums[static_cast<std::size_t>(listed_[i])] = totals.terms[i];
    for (const ErrorMetric* metric : metrics_) sheet.put(*metric, metric->formula(by_term_));
  }

  std::vector<const ErrorMetric*> metrics_;
  std::vector<Term> listed_;
  ErrorTotals by_term_;
};

std::unique_ptr<Scorer> make_error_scorer(const ScoreRequest& request, Statistics& statistics) {
  auto asked = asked_of(error_metrics, request);
  if (asked.empty()) return nullptr;
  Terms terms = 0;
  for (const ErrorMetric* metric : asked) terms |= metric->terms;
  Summed* const sums = request.weighted
                           ? static_cast<Summed*>(keep_in(statistics, weighted_errors(terms)))
                           : keep_in(statistics, std::make_unique<Errors>(terms, request.has_blocks()));
  return std::make_unique<ErrorScorer>(*sums, std::move(asked), terms);
}

}  // namespace

Family error_family() {
  return {metrics_in(error_metrics), make_error_scorer};
}

}  // namespace stratfold
