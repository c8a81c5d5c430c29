#include "score/intervals/leave_one_out.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace stratfold {
namespace {

// The totals of all the answers, except that `all` already lacks the row that will be left out.
ConfusionTotals totals_of_answers(std::span<const Answer> answers, const Classes& classes,
                                  const ScoreRequest& request) {
  std::map<Sheet::ClassPair, std::uint64_t> pairs;
  Integer rows;
  for (const Answer& answer : answers) {
    rows += answer.rows;
    for (const Sheet::ClassPair& pair : answer.pairs) pairs[pair] += answer.rows;
  }
  std::vector<ConfusionCell> cells;
  cells.reserve(pairs.size());
  for (const auto& [pair, count] : pairs) cells.push_back({pair.first, pair.second, count, count});
  return {cells, rows - 1, classes, request};
}

// What one row adds to the classes for which counts(id) holds. The totals that it is taken from already lack
// one row in `all`, so a row in which the class is masked adds -1 there.
template <class Counts>
ClassTotals totals_of_row(std::span<const Sheet::ClassPair> pairs, Counts counts) {
  ClassTotals totals;
  for (const auto& [actual, predicted] : pairs) {
    const bool is_predicted = predicted != Classes::none && counts(predicted);
    if (actual == Classes::masked) {
      totals.all -= is_predicted ? 1 : 0;
      continue;
    }
    const bool is_actual = actual != Classes::none && counts(actual);
    totals.actual += is_actual ? 1 : 0;
    totals.predicted += is_predicted ? 1 : 0;
    totals.correct += is_actual && actual == predicted ? 1 : 0;
  }
  return totals;
}

// A row that a class has a part in is missed (0), a false alarm (1), correct (2) or masked (3).
std::size_t kind_of_row(const ClassTotals& row) {
  return row.all < 0 ? 3 : (row.predicted + row.correct).to_count();
}

// To one class there are only four kinds of row: actually of it or not, and predicted to be or not.
StandardError jackknife_class(const LabelMetric& metric, const ClassTotals& whole) {
  const Integer missed = whole.actual - whole.correct;
  const std::array<std::pair<ClassTotals, Integer>, 4> kinds{
      {{{1, 1, 1}, whole.correct},
       {{1, 0, 0}, missed},
       {{0, 1, 0}, whole.predicted - whole.correct},
       {{0, 0, 0}, whole.all + 1 - whole.predicted - missed}}};
  PowerSums figures;
  for (const auto& [row, count] : kinds) {
    if (count == 0) continue;
    ClassTotals rest = whole;
    rest.add(row, -1);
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

std::optional<bool> Answer::counts_for(const Metric& metric, const Classes& classes) const {
  if (!metric.per_class) return is_right();
  ClassTotals row = totals_of_row(pairs, [&](ClassId id) { return id == classes.positive(); });
  row.all = 1;
  const Figure figure = as_label_metric(metric).of_class(row);
  return figure.defined() ? std::optional(figure.fraction().numerator > 0) : std::nullopt;
}

LeaveOneOut::LeaveOneOut(const Metric& metric, std::span<const Answer> answers, const Classes& classes,
                         const ScoreRequest& request)
    : metric_(as_label_metric(metric)),
      average_(metric.per_class ? request.average : Average::macro),
      classes_(classes),
      totals_(totals_of_answers(answers, classes, request)) {
  for (const ClassTotals& one : totals_.classes) {
    if (is_pooled(one.id)) sums_.pooled.add(one, 1);
    if (metric_.of_class && (average_ == Average::macro || average_ == Average::weighted)) add_to_mean(one);
  }
  sums_.labels = totals_;
  if (average_ == Average::micro) sums_.pooled.all += totals_.all_rows * totals_.absent;
  if (!average_ && !totals_.find(classes.positive().value())) sums_.pooled = totals_.of_absent_class();
  if (metric.per_class && average_ == Average::macro) {
    sums_.mean.terms += term_of(totals_.of_absent_class()) * totals_.absent;
    sums_.mean.weight += totals_.absent;
  }
  if (average_ != Average::samples) return;
  for (const Answer& answer : answers) {
    sums_.mean.terms += term_of_row(answer) * answer.rows;
    sums_.mean.weight += answer.rows;
  }
}

// An undefined term of an average counts as 0.
Integer LeaveOneOut::term_of(const ClassTotals& totals) const {
  const Figure figure = metric_.of_class(totals);
  return figure.defined() ? round_up_at_guard(figure.fraction()).numerator : Integer();
}

Integer LeaveOneOut::term_of_row(const Answer& answer) const {
  return term_of(totals_of_row(answer.pairs, [&](ClassId id) { return classes_.is_averaged(id); }));
}

void LeaveOneOut::add_to_mean(const ClassTotals& whole) {
  std::array<Mean, 4>& losses = losses_.emplace_back();
  if (metric_.per_class ? !whole.is_averaged : whole.actual == 0) return;
  const auto part_of = [&](const ClassTotals& totals) {
    const Integer weight = average_ == Average::weighted ? totals.actual : 1;
    return Mean{term_of(totals) * weight, weight};
  };
  const Mean part = part_of(whole);
  sums_.mean.terms += part.terms;
  sums_.mean.weight += part.weight;
  for (const ClassTotals& row : {ClassTotals{1, 0, 0}, {0, 1, 0}, {1, 1, 1}, {0, 0, 0, -1}}) {
    ClassTotals rest = whole;
    rest.add(row, -1);
    const Mean left = part_of(rest);
    losses[kind_of_row(row)] = {part.terms - left.terms, part.weight - left.weight};
  }
}

// `whole` is one of the classes of totals_, and `row` is what the row adds to it.
void LeaveOneOut::take_row(const ClassTotals& whole, const ClassTotals& row, Sums& sums) const {
  if (!metric_.of_class) {
    ClassTotals rest = whole;
    rest.add(row, -1);
    sums.labels.add_class(whole, -1);
    sums.labels.add_class(rest, 1);
  } else if (is_pooled(whole.id)) {
    sums.pooled.add(row, -1);
  } else if (!losses_.empty()) {
    const Mean& loss = losses_[static_cast<std::size_t>(&whole - totals_.classes.data())][kind_of_row(row)];
    sums.mean.terms -= loss.terms;
    sums.mean.weight -= loss.weight;
  }
}

Figure LeaveOneOut::figure_of(const Sums& sums) const {
  if (!metric_.of_class) return metric_.of_sums(sums.labels);
  if (!average_ || average_ == Average::micro) return metric_.of_class(sums.pooled);
  return Figure::ratio(BigNumber{sums.mean.terms, guard_places}.fraction(), {sums.mean.weight});
}

std::optional<BigNumber> LeaveOneOut::without(const Answer& answer) const {
  Sums sums = sums_;
  if (average_ == Average::samples) {
    sums.mean.terms -= term_of_row(answer);
    sums.mean.weight -= 1;
  }
  for (const Sheet::ClassPair& pair : answer.pairs) {
    const ClassTotals* const actual = totals_.find(pair.first);
    const ClassTotals* const predicted = totals_.find(pair.second);
    sums.labels.add_rows(actual, predicted, -1);
    for (const ClassTotals* whole : {actual, predicted == actual ? nullptr : predicted}) {
      if (whole)
        take_row(*whole, totals_of_row({&pair, 1}, [&](ClassId id) { return id == whole->id; }), sums);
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
    errors.emplace(one.id, jackknife_class(as_label_metric(metric), one));
  return errors;
}

}  // namespace stratfold
