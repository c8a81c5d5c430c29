#include "score/intervals/leave_one_out.hpp"

#include <algorithm>
#include <array>

namespace stratfold {
namespace {

// Those of all the answers, except that `all` is already less the row that will be left out.
ConfusionTotals totals_of_answers(std::span<const Answer> answers, const Classes& classes,
                                  const ScoreRequest& request) {
  std::vector<ConfusionCell> cells;
  Integer rows;
  for (const Answer& answer : answers) {
    rows += answer.rows;
    for (const auto& [actual, predicted] : answer.pairs)
      cells.push_back({actual, predicted, answer.rows, answer.rows});
  }
  return {cells, rows - 1, classes, request};
}

// What one row adds to a class, or to all classes together.
ClassTotals totals_of_row(std::span<const Sheet::ClassPair> pairs, std::optional<ClassId> only = {}) {
  ClassTotals totals;
  for (const auto& [actual, predicted] : pairs) {
    const bool is_actual = only ? actual == only : actual != Classes::none;
    totals.actual += is_actual ? 1 : 0;
    totals.predicted += (only ? predicted == only : predicted != Classes::none) ? 1 : 0;
    totals.correct += is_actual && actual == predicted ? 1 : 0;
  }
  return totals;
}

void add_totals(ClassTotals& to, const ClassTotals& more, int sign) {
  to.actual += more.actual * sign;
  to.predicted += more.predicted * sign;
  to.correct += more.correct * sign;
}

// To one class there are only four kinds of row: actually of it or not, and predicted to be or not.
StandardError jackknife_class(const LabelMetric& metric, const ClassTotals& whole) {
  const Integer missed = whole.actual - whole.correct;
  const std::array<std::pair<ClassTotals, Integer>, 4> kinds{
      {{{1, 1, 1}, whole.correct},
       {{1, 0, 0}, missed},
       {{0, 1, 0}, whole.predicted - whole.correct},
       {{0, 0, 0}, whole.all + 1 - whole.predicted - missed}}};
  Moments figures;
  for (const auto& [row, count] : kinds) {
    if (count == 0) continue;
    ClassTotals rest = whole;
    add_totals(rest, row, -1);
    const Figure figure = metric.of_class(rest);
    if (!figure.defined()) return StandardError::undefined(undefined_without_a_row);
    figures.add(guarded_quotient(figure.fraction()), count.to_count());
  }
  return jackknife_error(figures);
}

}  // namespace

bool Answer::is_right() const {
  return !missing &&
         std::ranges::all_of(pairs, [](const Sheet::ClassPair& pair) { return pair.first == pair.second; });
}

LeaveOneOut::LeaveOneOut(const Metric& metric, std::span<const Answer> answers, const Classes& classes,
                         const ScoreRequest& request)
    : metric_(static_cast<const LabelMetric&>(metric)),
      average_(metric.per_class ? request.average : Average::macro),
      positive_(classes.positive()),
      totals_(totals_of_answers(answers, classes, request)) {
  for (const ClassTotals& one : totals_.classes) count(one, one, 1, sums_);
  sums_.labels = totals_;
  sums_.pooled.all =
      totals_.all_rows * (average_ == Average::micro ? totals_.classes.size() + totals_.absent : 1);
  if (metric.per_class && average_ == Average::macro) {
    sums_.terms += term_of(totals_.of_absent_class()) * totals_.absent;
    sums_.weight += totals_.absent;
  }
  if (average_ != Average::samples) return;
  for (const Answer& answer : answers) {
    sums_.terms += term_of(totals_of_row(answer.pairs)) * answer.rows;
    sums_.weight += answer.rows;
  }
}

// In units of the last guard place. An undefined term of an average counts as 0.
Integer LeaveOneOut::term_of(const ClassTotals& totals) const {
  const Figure figure = metric_.of_class(totals);
  return figure.defined() ? round_up_at_guard(figure.fraction()).numerator : Integer();
}

// Adds a class to the sums, or takes it away. `whole` is that class with all its rows.
void LeaveOneOut::count(const ClassTotals& own, const ClassTotals& whole, int sign, Sums& sums) const {
  if (!metric_.of_class) return sums.labels.add_class(own, sign);
  if (average_ == Average::micro || (!average_ && own.id == positive_)) add_totals(sums.pooled, own, sign);
  if (average_ != Average::macro && average_ != Average::weighted) return;
  if (!metric_.per_class && whole.actual == 0) return;
  const Integer weight = (average_ == Average::weighted ? own.actual : 1) * sign;
  sums.terms += term_of(own) * weight;
  sums.weight += weight;
}

Figure LeaveOneOut::figure_of(const Sums& sums) const {
  if (!metric_.of_class) return metric_.of_sums(sums.labels);
  if (!average_ || average_ == Average::micro) return metric_.of_class(sums.pooled);
  return Figure::ratio(BigNumber{sums.terms, guard_places}.fraction(), {sums.weight});
}

std::optional<BigNumber> LeaveOneOut::without(const Answer& answer) const {
  Sums sums = sums_;
  if (average_ == Average::samples) {
    sums.terms -= term_of(totals_of_row(answer.pairs));
    sums.weight -= 1;
  }
  for (const Sheet::ClassPair& pair : answer.pairs) {
    const ClassTotals* const actual = totals_.find(pair.first);
    const ClassTotals* const predicted = totals_.find(pair.second);
    sums.labels.add_rows(actual, predicted, -1);
    for (const ClassTotals* whole : {actual, predicted == actual ? nullptr : predicted}) {
      if (!whole) continue;
      ClassTotals rest = *whole;
      add_totals(rest, totals_of_row({&pair, 1}, whole->id), -1);
      count(*whole, *whole, -1, sums);
      count(rest, *whole, 1, sums);
    }
  }
  const Figure figure = figure_of(sums);
  if (!figure.defined()) return std::nullopt;
  return guarded_quotient(figure.fraction());
}

ErrorsByClass jackknife_each_class(const Metric& metric, std::span<const Answer> answers,
                                   const Classes& classes, const ScoreRequest& request) {
  const ConfusionTotals totals = totals_of_answers(answers, classes, request);
  ErrorsByClass errors;
  for (const ClassTotals& one : totals.classes)
    errors.emplace(one.id, jackknife_class(static_cast<const LabelMetric&>(metric), one));
  return errors;
}

}  // namespace stratfold
