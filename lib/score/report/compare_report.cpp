#include "score/report/compare_report.hpp"

#include <algorithm>

#include "score/intervals/interval.hpp"

namespace stratfold {
namespace {

// Where terms are rounded, equal differences need not come out equal, so only this many places of one count.
std::optional<int> trusted_places(const Metric& metric, Test test) {
  if (metric.exactness == Exactness::logarithm) return most_logarithm_digits + 3;
  if (metric.exactness == Exactness::digits || test == Test::jackknife) return guard_places - 12;
  return std::nullopt;
}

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
};

class ComparisonWriter {
 public:
  ComparisonWriter(PairedPass& pass, const ScoreRequest& request, const Design& design, Gate& gate,
                   Report& report)
      : pass_(pass),
        scores_(pass.scores()),
        request_(request),
        design_(design),
        gate_(gate),
        report_(report),
        intervals_(design.level),
        undefined_(request) {}

  void write(const Group& group) {
    std::vector<GroupFigures> figures;
    figures.reserve(scores_.models.size());
    for (const Model& model : scores_.models) figures.push_back(figures_of(model, group.segments));
    for (std::size_t metric = 0; metric < request_.metrics.size(); ++metric) {
      for (std::size_t model = 1; model < figures.size(); ++model)
        write_row(group, metric, model, figures[model].rows, compare(group, metric, model, figures));
    }
  }

  void warn(Observer& observer) const {
    undefined_.warn(observer);
    for (const auto& [reason, where] : untested_)
      observer.warn(concat("there is no test where ", reason, ", as for ", where,
                           ": low, high and p are printed as NA"));
  }

 private:
  GroupFigures figures_of(const Model& model, Segments segments) {
    GroupFigures figures{0, std::vector<std::vector<Figure>>(request_.metrics.size())};
    const std::size_t step = request_.folding == Folding::pooled ? segments.size() : 1;
    for (std::size_t first = 0; first < segments.size(); first += step) {
      ScoreRow row = model.score(segments.subspan(first, step), undefined_).whole;
      figures.rows += row.rows;
      for (std::size_t metric = 0; metric < row.figures.size(); ++metric)
        figures.by_metric[metric].push_back(std::move(row.figures[metric]));
    }
    return figures;
  }

  Comparison compare(const Group& group, std::size_t metric, std::size_t model,
                     const std::vector<GroupFigures>& figures) {
    const std::vector<Figure>& base = figures.front().by_metric[metric];
    const std::vector<Figure>& own = figures[model].by_metric[metric];
    Comparison result{Figure::mean(base), Figure::mean(own)};
    if (figures[model].rows == 0) result.interval.undefined_because = "no row has a known actual";
    if (!result.base.defined() || !result.value.defined()) return result;

    const Test test = design_.tests[metric];
    std::vector<Figure> differences;
    differences.reserve(own.size());
    for (std::size_t i = 0; i < own.size(); ++i)
      differences.emplace_back(own[i].fraction() - base[i].fraction());
    const std::vector<Fraction> terms = summable_terms(differences);
    const StandardError error = test == Test::corrected_t ? corrected_t_error(terms, design_.folds_per_repeat)
                                                          : pass_.error(group.key, metric, model);

    Fraction difference = sum(terms) / Fraction{terms.size()};
    Fraction noise;
    if (const std::optional<int> places = trusted_places(*request_.metrics[metric], test)) {
      noise = {1, Integer::power_of_ten(*places)};
      difference = Fraction{round(difference / noise, Rounding::nearest)} * noise;
    }
    result.difference = difference;
    result.interval = intervals_.around(difference, error, noise);
    return result;
  }

  void write_row(const Group& group, std::size_t metric, std::size_t model, std::uint64_t rows,
                 const Comparison& row) {
    const std::vector<Figure> numbers{Fraction{rows},   row.base,          row.value,     row.difference,
                                      row.interval.low, row.interval.high, row.interval.p};
    if (scores_.shape->names > 0) report_.key(group.key);
    report_.text(request_.metrics[metric]->name);
    report_.text(scores_.names[model]);
    report_.integer(rows);
    for (const Figure& figure : std::span(numbers).subspan(1)) report_.figure(figure);
    report_.text(name_of(design_.tests[metric]));

    std::vector<std::string> names{concat("metric ", request_.metrics[metric]->name),
                                   "model " + quote(scores_.names[model])};
    if (scores_.shape->names > 0) names.insert(names.begin(), "group " + quote_key(group.key));
    gate_.check(numbers, names);
    const std::string_view reason = row.interval.undefined_because;
    if (!reason.empty() && std::ranges::count(untested_, reason, &Untested::reason) == 0)
      untested_.push_back({reason, some_of(names, names.size())});
  }

  // The first row that has no test for some reason.
  struct Untested {
    std::string_view reason;
    std::string where;
  };

  PairedPass& pass_;
  const Scores& scores_;
  const ScoreRequest& request_;
  const Design& design_;
  Gate& gate_;
  Report& report_;
  IntervalMaker intervals_;
  UndefinedFigures undefined_;
  std::vector<Untested> untested_;
};

}  // namespace

std::vector<std::string> numeric_comparison_columns() {
  return {"n", "base", "value", "diff", "low", "high", "p"};
}

void report_comparisons(PairedPass& pass, const Groups& groups, const ScoreRequest& request,
                        const Design& design, const ReportStyle& style, Gate& gate, Output& output,
                        Observer& observer) {
  std::vector<ReportColumn> columns = key_columns("group", pass.scores().shape->names);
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
  ComparisonWriter writer(pass, request, design, gate, report);
  for (std::size_t index = 0; index < groups.size(); ++index) writer.write(groups[index]);
  report.finish();
  writer.warn(observer);
}

}  // namespace stratfold
