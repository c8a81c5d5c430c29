#include "score/score_report.hpp"

#include <map>

#include "score/groups.hpp"
#include "score/scorer.hpp"

namespace stratfold {
namespace {

std::vector<NameSpace> name_spaces(KeyShape shape, const ScoreRequest& request) {
  std::vector<NameSpace> spaces = separate_spaces("group", 0, shape.names);
  if (shape.fold && request.folding != Folding::pooled) spaces.push_back({"fold", {shape.names}});
  if (request.family() == Family::ranking) spaces.push_back({"label", {shape.fields()}});
  if (request.family() == Family::classification)
    spaces.push_back({"label", {shape.fields(), shape.fields() + 1}});
  return spaces;
}

std::vector<ScoreRow> mean_of_folds(const Group& group, Scorer& scorer) {
  if (group.folds.empty()) return scorer.score({}, {});
  std::vector<std::vector<ScoreRow>> by_fold;
  by_fold.reserve(group.folds.size());
  for (const Fold& fold : group.folds) by_fold.push_back(scorer.score(fold.cells, group.cells));
  std::vector<ScoreRow> means = by_fold.front();
  for (std::size_t row = 0; row < means.size(); ++row) {
    means[row].rows = 0;
    for (const auto& fold : by_fold) means[row].rows += fold[row].rows;
    for (std::size_t metric = 0; metric < means[row].figures.size(); ++metric) {
      std::vector<Figure> figures;
      figures.reserve(by_fold.size());
      for (const auto& fold : by_fold) figures.push_back(fold[row].figures[metric]);
      means[row].figures[metric] = Figure::mean(figures);
    }
  }
  return means;
}

class ScoreWriter {
 public:
  ScoreWriter(const Groups& groups, Scorer& scorer, KeyShape shape, const ScoreRequest& request)
      : groups_(groups), scorer_(scorer), shape_(shape), request_(request) {}

  void write(const ReportStyle& style, Output& output) {
    if (request_.confusion() && style.format == Format::pretty) return write_matrix(style, output);
    std::vector<ReportColumn> columns = leading_columns();
    if (request_.average == Average::none) columns.push_back({"label", ColumnKind::key});
    if (request_.confusion())
      columns.insert(columns.end(), {{"actual", ColumnKind::key}, {"pred", ColumnKind::key}});
    columns.push_back({"n", request_.confusion() ? ColumnKind::result : ColumnKind::detail});
    for (const Metric* metric : request_.metrics) {
      columns.push_back({std::string(metric->name),
                         metric == request_.metrics.front() ? ColumnKind::main_result : ColumnKind::result});
    }
    Report report(output, style, std::move(columns));
    for_each_block([&](const Group& group, const Fold* fold, const std::vector<ScoreRow>& rows) {
      for (const ScoreRow& row : rows) {
        start_row(report, group, fold);
        for (const std::string& key : row.keys) report.text(key);
        report.integer(row.rows);
        for (const Figure& figure : row.figures) report.figure(figure);
      }
    });
    report.finish();
  }

 private:
  // A block is a group, or one of its folds.
  template <class Visit>
  void for_each_block(Visit visit) {
    for (std::size_t index = 0; index < groups_.size(); ++index) {
      const Group group = groups_[index];
      if (request_.folding == Folding::pooled) visit(group, nullptr, scorer_.score(group.cells, group.cells));
      if (request_.folding == Folding::unweighted) visit(group, nullptr, mean_of_folds(group, scorer_));
      if (request_.folding != Folding::per_fold) continue;
      for (const Fold& fold : group.folds) visit(group, &fold, scorer_.score(fold.cells, fold.cells));
    }
  }

  std::vector<ReportColumn> leading_columns() const {
    std::vector<ReportColumn> columns = key_columns("group", shape_.names);
    if (request_.folding == Folding::per_fold) columns.push_back({"fold", ColumnKind::key});
    return columns;
  }

  void start_row(Report& report, const Group& group, const Fold* fold) const {
    if (shape_.names > 0) report.key(group.key);
    if (fold) report.text(fold->name);
  }

  void write_matrix(const ReportStyle& style, Output& output) {
    std::set<std::string> occurring;
    for_each_block([&](const Group&, const Fold*, const std::vector<ScoreRow>& rows) {
      for (const ScoreRow& row : rows) occurring.insert(row.keys.begin(), row.keys.end());
    });
    const std::vector<std::string> labels =
        request_.labels ? request_.labels->labels() : std::vector(occurring.begin(), occurring.end());
    std::vector<ReportColumn> columns = leading_columns();
    columns.push_back({"actual \\ pred", ColumnKind::key});
    for (const std::string& label : labels) columns.push_back({label, ColumnKind::result});
    Report report(output, style, std::move(columns));
    for_each_block([&](const Group& group, const Fold* fold, const std::vector<ScoreRow>& rows) {
      std::map<std::vector<std::string>, Integer> counts;
      for (const ScoreRow& row : rows) counts[row.keys] = row.rows;
      for (const std::string& actual : labels) {
        start_row(report, group, fold);
        report.text(actual);
        for (const std::string& predicted : labels) {
          const auto found = counts.find({actual, predicted});
          report.integer(found == counts.end() ? 0 : found->second);
        }
      }
    });
    report.finish();
  }

  const Groups& groups_;
  Scorer& scorer_;
  KeyShape shape_;
  const ScoreRequest& request_;
};

}  // namespace

template <class Cell>
void report_scores(Summary<Cell> summary, const ScoreRequest& request, const LabelChecks& checks,
                   const ReportStyle& style, Output& output, Observer& observer) {
  if (!summary.shape || (summary.tally.empty() && summary.skipped == 0 && !request.batch)) {
    throw Error(summary.source, 0, "there are no rows to score; check the input");
  }
  const KeyShape shape = *summary.shape;
  if (!request.batch) review_names(summary.tally, name_spaces(shape, request), checks, observer);
  const Groups groups(summary.tally.keys(), summary.tally.rows(), shape, request, summary.source,
                      summary.missing);
  const std::unique_ptr<Scorer> scorer = make_scorer(summary, request, observer);
  warn_of_missing(summary.missing, observer);
  ScoreWriter(groups, *scorer, shape, request).write(style, output);
  scorer->warn(observer);
}

template void report_scores(Summary<ErrorSums>, const ScoreRequest&, const LabelChecks&, const ReportStyle&,
                            Output&, Observer&);
template void report_scores(Summary<Integer>, const ScoreRequest&, const LabelChecks&, const ReportStyle&,
                            Output&, Observer&);
template void report_scores(Summary<Histogram>, const ScoreRequest&, const LabelChecks&, const ReportStyle&,
                            Output&, Observer&);

}  // namespace stratfold
