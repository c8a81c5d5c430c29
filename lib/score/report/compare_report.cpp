#include "score/report/compare_report.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "score/intervals/design.hpp"
#include "score/intervals/interval.hpp"
#include "score/report/score_report.hpp"

namespace stratfold {
namespace {

// A model's figures in one group: for each metric, one figure or else one for each fold.
struct GroupFigures {
  std::uint64_t rows = 0;
  std::vector<std::vector<Figure>> by_metric;
};

GroupFigures figures_of(const Model& model, const Groups& groups, const Group& group,
                        const ScoreRequest& request, UndefinedFigures& undefined) {
  GroupFigures figures{0, std::vector<std::vector<Figure>>(request.metrics.size())};
  for (const ScoredSample& sample :
       request.folding == Folding::pooled ? std::vector{group.whole()} : groups.folds_of(group)) {
    ScoreRow row = model.score(sample.segments, 0, undefined).whole;
    figures.rows += row.rows;
    for (std::size_t metric = 0; metric < row.figures.size(); ++metric)
      figures.by_metric[metric].push_back(std::move(row.figures[metric]));
  }
  return figures;
}

// Holm's adjustment of each row's p, where an undefined one counts as 1.
std::vector<Figure> adjust_by_holm(const std::vector<Comparison>& rows) {
  std::vector<std::pair<Fraction, std::size_t>> sorted;
  sorted.reserve(rows.size());
  for (const Comparison& row : rows)
    sorted.emplace_back(row.interval.p.defined() ? row.interval.p.fraction() : Fraction{1}, sorted.size());
  std::sort(sorted.begin(), sorted.end());
  std::vector<Figure> adjusted(rows.size());
  Fraction most;
  for (std::size_t rank = 0; rank < sorted.size(); ++rank) {
    most = std::clamp(sorted[rank].first * Fraction{sorted.size() - rank}, most, Fraction{1});
    adjusted[sorted[rank].second] = most;
  }
  return adjusted;
}

Figure gain_of(const Interval& interval, Better better) {
  if (better == Better::neither || !interval.low.defined()) return {};
  return better == Better::higher ? interval.low : Fraction{} - interval.high.fraction();
}

class ComparisonWriter {
 public:
  ComparisonWriter(const Scores& scores, const Groups& groups, std::span<const std::size_t> order,
                   const ScoreRequest& request, Gate& gate, Report& report)
      : scores_(scores),
        groups_(groups),
        base_(order.front()),
        others_(order.subspan(1)),
        request_(request),
        gate_(gate),
        report_(report),
        intervals_(request.design.value().level),
        undefined_(request) {}

  void write(const Group& group) {
    if (scores_.shape->names > 0) undefined_.start_group(group.key);
    const std::size_t metrics = request_.metrics.size();
    const GroupFigures base = figures_of(scores_.models[base_], groups_, group, request_, undefined_);
    Uncertainty of_base(scores_.models[base_], scores_.estimators[base_], group.whole(), request_,
                        intervals_);
    // A model at a time, since its figures without each block are large.
    std::vector<std::vector<Comparison>> rows(metrics);
    for (const std::size_t model : others_) {
      const GroupFigures own = figures_of(scores_.models[model], groups_, group, request_, undefined_);
      Uncertainty uncertainty(scores_.models[model], scores_.estimators[model], group.whole(), request_,
                              intervals_);
      for (std::size_t metric = 0; metric < metrics; ++metric)
        rows[metric].push_back(
            uncertainty.compare(metric, own.by_metric[metric], of_base, base.by_metric[metric]));
    }
    const bool ranks = request_.design->ranks;
    if (ranks) write_best(group, base.rows, rows.front().front().base);
    const std::vector<Figure> adjusted = ranks ? adjust_by_holm(rows.front()) : std::vector<Figure>();
    for (std::size_t metric = 0; metric < metrics; ++metric) {
      for (std::size_t other = 0; other < others_.size(); ++other) {
        Comparison& row = rows[metric][other];
        if (base.rows == 0)
          row.interval.undefined_because =
              group.has_rows_in_no_fold ? "every row's fold is missing" : "no row has a known actual";
        write_figures(group, metric, others_[other], base.rows, row);
        report_.text(name_of(row.test));
        if (ranks) report_.p_value(adjusted[other]);
        check(group, metric, others_[other], base.rows, row);
      }
    }
  }

  void warn(Observer& observer) const {
    undefined_.warn(observer);
    for (const auto& [reason, where] : untested_)
      observer.warn(concat("there is no test where ", reason, ", as for ", where,
                           ": low, high and p are printed as NA"));
  }

 private:
  // It has neither a test nor an adjusted p.
  void write_best(const Group& group, std::uint64_t rows, const Figure& figure) {
    write_figures(group, 0, base_, rows, {figure, figure, {}, figure.defined() ? Fraction{} : Figure()});
    report_.figure(Figure());
    report_.figure(Figure());
  }

  // The cells up to p.
  void write_figures(const Group& group, std::size_t metric, std::size_t model, std::uint64_t rows,
                     const Comparison& row) {
    if (scores_.shape->names > 0) report_.key(group.key);
    report_.text(request_.metrics[metric]->name);
    report_.text(scores_.names[model]);
    report_.integer(rows);
    const Interval& interval = row.interval;
    report_.mark(Fraction{});
    for (const Figure* figure : {&row.base, &row.value, &row.difference, &interval.low, &interval.high})
      report_.figure(*figure);
    report_.p_value(interval.p);
  }

  void check(const Group& group, std::size_t metric, std::size_t model, std::uint64_t rows,
             const Comparison& row) {
    const Interval& interval = row.interval;
    std::vector<std::string> names{concat("metric ", request_.metrics[metric]->name),
                                   "model " + quote(scores_.names[model])};
    if (scores_.shape->names > 0) names.insert(names.begin(), "group " + quote_key(group.key));
    if (!gate_.requirements().empty()) {
      const std::array<Figure, 8> numbers{Fraction{rows},
                                          row.base,
                                          row.value,
                                          row.difference,
                                          interval.low,
                                          interval.high,
                                          gain_of(interval, request_.metrics[metric]->better),
                                          interval.p};
      gate_.check(numbers, names);
    }
    const std::string_view reason = row.interval.undefined_because;
    if (!reason.empty() && std::ranges::count(untested_, reason, &Untested::reason) == 0)
      untested_.push_back({reason, some_of(names, names.size())});
  }

  // The first row that has no test for some reason.
  struct Untested {
    std::string_view reason;
    std::string where;
  };

  const Scores& scores_;
  const Groups& groups_;
  std::size_t base_;
  std::span<const std::size_t> others_;
  const ScoreRequest& request_;
  Gate& gate_;
  Report& report_;
  IntervalMaker intervals_;
  UndefinedFigures undefined_;
  std::vector<Untested> untested_;
};

// A model that is far worse has a p near 0 and a gain far below 0, and its other figures lie far to one side.
bool fails_worse_model(std::string_view column, bool wants_less, Better better) {
  if (column == "p" || column == "gain") return !wants_less;
  if (column == "n" || column == "base") return false;
  return better == Better::neither || wants_less == (better == Better::lower);
}

Diagnostic diagnose_direction(const Gate::Requirement& requirement, std::string_view column,
                              const Metric& metric) {
  const std::string problem = concat("the requirement ", quote(requirement.text), " passes a model whose ",
                                     metric.name, " is far worse");
  if (metric.better == Better::neither) {
    return {concat(problem, ", since p does not say which model is ahead"),
            {"require 'low>0' if more is better", "'high<0' if less is"}};
  }
  const std::string reason = column == "p"                    ? "p does not say which model is ahead"
                             : metric.better == Better::lower ? "lower is better"
                                                              : "higher is better";
  // A margin for harm is kept, whichever way it was written.
  const bool is_margin = column != "p" && requirement.wants_less == (requirement.bound.numerator > 0);
  const Fraction margin{is_margin ? -abs(requirement.bound.numerator) : 0, requirement.bound.denominator};
  return {concat(problem, ", since ", reason),
          {concat("require 'gain>", terminating_text(margin).value(),
                  "', the least improvement that the interval allows")}};
}

}  // namespace

Gate comparison_gate(const std::vector<std::string>& requirements, const ScoreRequest& request,
                     Observer& observer) {
  const std::vector<std::string> columns{"n", "base", "value", "diff", "low", "high", "gain", "p"};
  Gate gate(requirements, columns);
  for (const Metric* metric : request.metrics) {
    const bool stops_worse = std::ranges::any_of(gate.requirements(), [&](const Gate::Requirement& each) {
      return fails_worse_model(columns[each.column], each.wants_less, metric->better);
    });
    for (const Gate::Requirement& requirement : gate.requirements()) {
      const std::string& column = columns[requirement.column];
      if (column == "gain" && metric->better == Better::neither) {
        throw UsageError(concat(metric->name, " has no gain, since neither direction is the better"),
                         {"test low if more is better", "high if less is"});
      }
      if (!stops_worse && (column == "p" || column == "low" || column == "high"))
        observer.doubt(Doubt::direction, diagnose_direction(requirement, column, *metric));
    }
  }
  observer.stop_if_in_doubt();
  return gate;
}

std::vector<std::size_t> rank_models(const Scores& scores, const Groups& groups,
                                     const ScoreRequest& request) {
  const Metric& metric = *request.metrics.front();
  const Fraction noise = rounding_noise(metric, request.design.value().tests.front());
  UndefinedFigures noted_later(request);
  std::vector<std::optional<Fraction>> merits;  // the higher the better, and least if undefined
  for (const Model& model : scores.models) {
    const Figure figure =
        Figure::mean(figures_of(model, groups, groups[0], request, noted_later).by_metric.front());
    std::optional<Fraction>& merit = merits.emplace_back();
    if (!figure.defined()) continue;
    merit = round_to_noise(figure.fraction(), noise);
    if (metric.better == Better::lower) merit = Fraction{} - *merit;
  }
  std::vector<std::size_t> order(merits.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) {
    return merits[a] != merits[b] ? merits[a] > merits[b] : scores.names[a] < scores.names[b];
  });
  return order;
}

void report_comparisons(const Scores& scores, const Groups& groups, std::span<const std::size_t> order,
                        const ScoreRequest& request, const ReportStyle& style, Gate& gate, Output& output,
                        Observer& observer) {
  std::vector<ReportColumn> columns = group_columns(scores, request);
  columns.insert(columns.end(), {{"metric", ColumnKind::key, true},
                                 {"model", ColumnKind::key, true},
                                 {"n", ColumnKind::detail, true},
                                 {"base", ColumnKind::detail, scores.model_count() > 2},
                                 {"value", ColumnKind::detail},
                                 {"diff", ColumnKind::estimate},
                                 {"low", ColumnKind::result},
                                 {"high", ColumnKind::result},
                                 {"p", ColumnKind::result},
                                 {"test", ColumnKind::key, true}});
  if (request.design->ranks) columns.push_back({"p-holm", ColumnKind::result});
  Report report(output, style, std::move(columns));
  ComparisonWriter writer(scores, groups, order, request, gate, report);
  for (std::size_t index = 0; index < groups.size(); ++index) writer.write(groups[index]);
  report.finish();
  writer.warn(observer);
}

}  // namespace stratfold
