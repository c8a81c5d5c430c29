#include "score/report/compare_report.hpp"

#include <algorithm>
#include <array>

#include "score/intervals/design.hpp"
#include "score/intervals/interval.hpp"

namespace stratfold {
namespace {

// With more rows that differ than this, the t test and the sign test hardly disagree.
constexpr std::uint64_t most_sign_test_rows = 50;
constexpr std::size_t sign_tests_shown = 3;

// A model's figures in one group: for each metric, one figure or else one for each fold.
struct GroupFigures {
  std::uint64_t rows = 0;
  std::vector<std::vector<Figure>> by_metric;
};

struct Comparison {
  Figure base;
  Figure value;
  Figure difference = {};
  Interval interval = {};
  std::optional<ZeroOneCounts> zero_one = {};

  Figure gain(Better better) const {
    if (better == Better::neither || !interval.low.defined()) return {};
    return better == Better::higher ? interval.low : Fraction{} - interval.high.fraction();
  }
};

class ComparisonWriter {
 public:
  ComparisonWriter(const Scores& scores, const Groups& groups, const ScoreRequest& request, Gate& gate,
                   Report& report)
      : scores_(scores),
        groups_(groups),
        request_(request),
        design_(request.design.value()),
        gate_(gate),
        report_(report),
        intervals_(design_.level),
        undefined_(request) {}

  void write(const Group& group) {
    const std::vector<ScoredSample> samples =
        request_.folding == Folding::pooled ? std::vector{group.whole()} : groups_.folds_of(group);
    const std::size_t metrics = request_.metrics.size();
    const GroupFigures base = figures_of(scores_.models.front(), samples);
    Uncertainty of_base(scores_.models.front(), scores_.estimators.front(), group.whole(), request_);
    // A model at a time, since its figures without each block are large.
    std::vector<std::vector<Comparison>> rows(metrics);
    for (std::size_t model = 1; model < scores_.models.size(); ++model) {
      const GroupFigures own = figures_of(scores_.models[model], samples);
      Uncertainty uncertainty(scores_.models[model], scores_.estimators[model], group.whole(), request_);
      for (std::size_t metric = 0; metric < metrics; ++metric)
        rows[metric].push_back(
            compare(metric, base.by_metric[metric], own.by_metric[metric], of_base, uncertainty));
    }
    for (std::size_t metric = 0; metric < metrics; ++metric) {
      for (std::size_t model = 1; model < scores_.models.size(); ++model) {
        Comparison& row = rows[metric][model - 1];
        if (base.rows == 0)
          row.interval.undefined_because =
              group.has_rows_in_no_fold ? "every row's fold is missing" : "no row has a known actual";
        write_row(group, metric, model, base.rows, row);
      }
    }
  }

  void warn(Observer& observer) const {
    undefined_.warn(observer);
    for (const auto& [reason, where] : untested_)
      observer.warn(concat("there is no test where ", reason, ", as for ", where,
                           ": low, high and p are printed as NA"));
    if (disputed_ > 0) {
      observer.warn("so few rows differ that the exact sign test (McNemar's) gives the other verdict: " +
                        some_of(disputes_, sign_tests_shown, disputed_),
                    {"trust that test", "compare on more rows"});
    }
  }

 private:
  GroupFigures figures_of(const Model& model, const std::vector<ScoredSample>& samples) {
    GroupFigures figures{0, std::vector<std::vector<Figure>>(request_.metrics.size())};
    for (const ScoredSample& sample : samples) {
      ScoreRow row = model.score(sample.segments, 0, undefined_).whole;
      figures.rows += row.rows;
      for (std::size_t metric = 0; metric < row.figures.size(); ++metric)
        figures.by_metric[metric].push_back(std::move(row.figures[metric]));
    }
    return figures;
  }

  Comparison compare(std::size_t metric, const std::vector<Figure>& base, const std::vector<Figure>& own,
                     Uncertainty& of_base, Uncertainty& uncertainty) {
    Comparison result{Figure::mean(base), Figure::mean(own)};
    if (!result.base.defined() || !result.value.defined()) return result;

    const Test test = design_.tests[metric];
    std::vector<Figure> differences;
    differences.reserve(own.size());
    for (std::size_t i = 0; i < own.size(); ++i)
      differences.emplace_back(own[i].fraction() - base[i].fraction());
    const std::vector<Fraction> terms = summable_terms(differences);
    const StandardError error = test == Test::corrected_t
                                    ? corrected_t_error(terms, design_.folds_per_repeat)
                                    : uncertainty.standard_error(metric, Classes::none, &of_base);
    Fraction difference = sum(terms) / Fraction{terms.size()};
    const Fraction noise = rounding_noise(*request_.metrics[metric], test);
    if (noise.numerator > 0) difference = Fraction{round(difference / noise, Rounding::nearest)} * noise;
    result.difference = difference;
    result.interval = intervals_.around_difference(difference, error, noise);
    result.zero_one = error.zero_one;
    return result;
  }

  void check_by_sign_test(const Comparison& row, const std::vector<std::string>& names) {
    if (!row.zero_one || !row.interval.p.defined()) return;
    const std::uint64_t differing = row.zero_one->ones + row.zero_one->minus_ones;
    if (differing > most_sign_test_rows) return;
    const Fraction p = sign_test_p(*row.zero_one);
    const Fraction significance = Fraction{1} - design_.level;
    if ((p < significance) == (row.interval.p.fraction() < significance) || disputed_++ >= sign_tests_shown)
      return;
    disputes_.push_back(concat(count_of(differing, "row"), " and p = ", decimal_text(p, 4), " (",
                               some_of(names, names.size()), ')'));
  }

  void write_row(const Group& group, std::size_t metric, std::size_t model, std::uint64_t rows,
                 const Comparison& row) {
    if (scores_.shape->names > 0) report_.key(group.key);
    report_.text(request_.metrics[metric]->name);
    report_.text(scores_.names[model]);
    report_.integer(rows);
    const Interval& interval = row.interval;
    for (const Figure* figure :
         {&row.base, &row.value, &row.difference, &interval.low, &interval.high, &interval.p})
      report_.figure(*figure);
    report_.text(name_of(design_.tests[metric]));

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
                                          row.gain(request_.metrics[metric]->better),
                                          interval.p};
      gate_.check(numbers, names);
    }
    check_by_sign_test(row, names);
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
  const ScoreRequest& request_;
  const Design& design_;
  Gate& gate_;
  Report& report_;
  IntervalMaker intervals_;
  UndefinedFigures undefined_;
  std::vector<Untested> untested_;
  std::uint64_t disputed_ = 0;  // rows on which the sign test disagrees
  std::vector<std::string> disputes_;
};

}  // namespace

Gate comparison_gate(const std::vector<std::string>& requirements, const ScoreRequest& request,
                     Observer& observer) {
  const std::vector<std::string> columns{"n", "base", "value", "diff", "low", "high", "gain", "p"};
  Gate gate(requirements, columns);
  for (const Gate::Requirement& requirement : gate.requirements()) {
    const std::string& column = columns[requirement.column];
    const bool allows_a_fall = column == "low" && !requirement.wants_less && requirement.bound.numerator < 0;
    const bool allows_a_rise = column == "high" && requirement.wants_less && requirement.bound.numerator > 0;
    for (const Metric* metric : request.metrics) {
      if (column == "gain" && metric->better == Better::neither) {
        throw UsageError(concat(metric->name, " has no gain, since neither direction is the better"),
                         {"test low if more is better", "high if less is"});
      }
      if (metric->better == Better::lower ? !allows_a_fall
                                          : metric->better != Better::higher || !allows_a_rise)
        continue;
      const Fraction margin{-abs(requirement.bound.numerator), requirement.bound.denominator};
      observer.warn(
          concat("the requirement ", quote(requirement.text), " passes a model whose ", metric->name,
                 " is much worse, since ", allows_a_fall ? "lower" : "higher", " is better"),
          {concat("to allow only so much harm, require 'gain>", terminating_text(margin).value(), '\'')});
    }
  }
  return gate;
}

void report_comparisons(const Scores& scores, const Groups& groups, const ScoreRequest& request,
                        const ReportStyle& style, Gate& gate, Output& output, Observer& observer) {
  std::vector<ReportColumn> columns = key_columns("group", scores.shape->names);
  columns.insert(columns.end(), {{"metric", ColumnKind::key},
                                 {"model", ColumnKind::key},
                                 {"n", ColumnKind::detail},
                                 {"base", ColumnKind::detail},
                                 {"value", ColumnKind::detail},
                                 {"diff", ColumnKind::result},
                                 {"low", ColumnKind::result},
                                 {"high", ColumnKind::result},
                                 {"p", ColumnKind::result},
                                 {"test", ColumnKind::key}});
  Report report(output, style, std::move(columns));
  ComparisonWriter writer(scores, groups, request, gate, report);
  for (std::size_t index = 0; index < groups.size(); ++index) writer.write(groups[index]);
  report.finish();
  writer.warn(observer);
}

}  // namespace stratfold
