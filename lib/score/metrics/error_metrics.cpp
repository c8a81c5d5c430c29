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
    ErrorMetric{{.name = "mae", .in_version_one = true, .row_loss = error_of_row<Term::absolute_error>},
                terms_of(Term::absolute_error),
                mean_error<Term::absolute_error>},
    ErrorMetric{{.name = "mse", .in_version_one = true, .row_loss = error_of_row<Term::squared_error>},
                terms_of(Term::squared_error),
                mean_error<Term::squared_error>},
    ErrorMetric{{.name = "rmse", .exactness = Exactness::digits, .in_version_one = true},
                terms_of(Term::squared_error),
                rmse},
    ErrorMetric{{.name = "r2", .undefined_when = "the actuals are all equal", .in_version_one = true},
                terms_of(Term::squared_error, Term::actual, Term::squared_actual),
                r2},
    ErrorMetric{{.name = "bias", .in_version_one = true, .row_loss = error_of_row<Term::error>},
                terms_of(Term::error),
                mean_error<Term::error>},
    ErrorMetric{{.name = "max-error", .in_version_one = true, .takes_weights = false},
                terms_of(Term::largest_error),
                max_error},
    ErrorMetric{{.name = "mape",
                 .undefined_when = "an actual is zero",
                 .exactness = Exactness::digits,
                 .in_version_one = true,
                 .row_loss = error_of_row<Term::relative_error>},
                terms_of(Term::relative_error, Term::zero_actuals),
                mape},
    ErrorMetric{{.name = "wape", .undefined_when = "every actual is zero", .in_version_one = true},
                terms_of(Term::absolute_error, Term::absolute_actual),
                wape},
};

class ErrorScorer final : public Scorer {
 public:
  ErrorScorer(std::vector<const ErrorMetric*> metrics, bool weighted, Statistics& statistics)
      : metrics_(std::move(metrics)) {
    Terms terms = 0;
    for (const ErrorMetric* metric : metrics_) terms |= metric->terms;
    listed_ = listed_terms(terms);
    if (weighted) {
      sums_ = keep_in(statistics, weighted_errors(terms));
    } else {
      sums_ = keep_in(statistics, std::make_unique<Errors>(terms));
    }
  }

  void score(Segments segments, Sheet& sheet) override {
    sums_->total(segments, listed_totals_);
    if (!sheet.has_weight(listed_totals_.weight.units)) return;
    totals_.weight = listed_totals_.weight.fraction();
    for (std::size_t i = 0; i < listed_.size(); ++i)
      totals_.sums[static_cast<std::size_t>(listed_[i])] = std::move(listed_totals_.terms[i]);
    for (const ErrorMetric* metric : metrics_) sheet.put(*metric, metric->formula(totals_));
  }

 private:
  std::vector<const ErrorMetric*> metrics_;
  std::vector<Term> listed_;
  Summed* sums_;
  Summed::Totals listed_totals_;
  ErrorTotals totals_;
};

std::unique_ptr<Scorer> make_error_scorer(const ScoreRequest& request, Statistics& statistics) {
  auto asked = asked_of(error_metrics, request);
  if (asked.empty()) return nullptr;
  return std::make_unique<ErrorScorer>(std::move(asked), request.weighted, statistics);
}

}  // namespace

Family error_family() {
  return {metrics_in(error_metrics), make_error_scorer};
}

}  // namespace stratfold
