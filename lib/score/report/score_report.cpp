#include "score/report/score_report.hpp"

#include <algorithm>
#include <set>

namespace stratfold {
namespace {

constexpr std::uint64_t most_matrix_cells = 4'000'000;

// One row's figures in each fold, so far as they are all defined.
class FoldFigures {
 public:
  void add(ScoreRow& row) {
    by_metric_.resize(row.figures.size());
    for (std::size_t metric = 0; metric < row.figures.size(); ++metric) {
      if (row.figures[metric].defined()) by_metric_[metric].push_back(std::move(row.figures[metric]));
    }
    rows_ += row.rows;
    ++folds_;
  }

  // A class that some fold lacks has no figure there.
  ScoreRow mean(std::size_t folds, const ScoreRequest& request, UndefinedFigures& undefined) {
    ScoreRow row{rows_, {}};
    by_metric_.resize(request.metrics.size());
    for (std::size_t metric = 0; metric < by_metric_.size(); ++metric) {
      std::vector<Figure>& figures = by_metric_[metric];
      if (folds_ < folds) undefined.note_na(metric);
      if (figures.size() < folds) figures.clear();
      const Figure deviation = request.folding == Folding::spread ? Figure::deviation(figures) : Figure();
      row.figures.push_back(Figure::mean(std::move(figures)));
      if (request.folding == Folding::spread) row.figures.push_back(deviation);
    }
    if (request.folding == Folding::spread && folds == 1) undefined.note_one_fold();
    return row;
  }

 private:
  std::vector<std::vector<Figure>> by_metric_;
  std::uint64_t rows_ = 0;
  std::size_t folds_ = 0;
};

// Where in the report some rows stand.
struct ReportPlace {
  const Group& group;
  Segments segments;  // all of the group's, or one fold
  std::size_t model;
};

class ScoreWriter {
 public:
  ScoreWriter(const Scores& scores, const Groups& groups, const ScoreRequest& request, Gate& gate)
      : scores_(scores), groups_(groups), request_(request), gate_(gate), undefined_(request) {}

  void write_table(const ReportStyle& style, Output& output) {
    std::vector<ReportColumn> columns = leading_columns();
    if (request_.average == Average::none) columns.push_back({"label", ColumnKind::key});
    if (request_.confusion())
      columns.insert(columns.end(), {{"actual", ColumnKind::key}, {"pred", ColumnKind::key}});
    const std::size_t first = columns.size();
    for (const std::string& name : numeric_score_columns(request_))
      columns.push_back({name, ColumnKind::result});
    if (!request_.confusion()) {
      columns[first].kind = ColumnKind::detail;
      columns[first + 1].kind = ColumnKind::main_result;
    }
    Report report(output, style, std::move(columns));
    for_each_place([&](const ReportPlace& place) {
      const Sheet sheet = sheet_of(place);
      for (const auto& [pair, rows] : sheet.confusion)
        write_row(report, place, {pair.first, pair.second}, {rows, {}});
      for (const auto& [id, row] : sheet.classes) write_row(report, place, {id}, row);
      if (!request_.confusion() && request_.average != Average::none)
        write_row(report, place, {}, sheet.whole);
    });
    report.finish();
  }

  void write_matrix(const ReportStyle& style, Output& output) {
    const auto [labels, unanswered] = matrix_labels();
    std::vector<ReportColumn> columns = leading_columns();
    columns.push_back({"actual \\ pred", ColumnKind::key});
    std::map<std::string_view, std::size_t> places;
    for (const std::string& label : labels) {
      places.emplace(label, places.size());
      columns.push_back({label, ColumnKind::result});
    }
    if (unanswered) columns.push_back({"NA", ColumnKind::result});
    Report report(output, style, std::move(columns));
    const std::size_t width = labels.size() + unanswered;
    for_each_place([&, &names = labels](const ReportPlace& place) {
      const Classes& classes = scores_.models[place.model].classes();
      const auto index_of = [&](ClassId id) {
        return id == Classes::none ? names.size() : places.at(classes.name(id));
      };
      std::vector<std::uint64_t> counts((names.size() + 1) * (width + 1));
      for (const auto& [pair, rows] : sheet_of(place).confusion) {
        counts[index_of(pair.first) * width + index_of(pair.second)] = rows;
        check(place, {pair.first, pair.second}, {rows, {}});
      }
      for (std::size_t actual = 0; actual < names.size(); ++actual) {
        start_row(report, place);
        report.text(names[actual]);
        for (std::size_t predicted = 0; predicted < width; ++predicted)
          report.integer(counts[actual * width + predicted]);
      }
    });
    report.finish();
  }

  const UndefinedFigures& undefined() const { return undefined_; }

 private:
  using ClassKeys = std::initializer_list<ClassId>;

  void for_each_place(const std::function<void(const ReportPlace&)>& visit) const {
    for (std::size_t index = 0; index < groups_.size(); ++index) {
      const Group group = groups_[index];
      const Segments segments = group.segments;
      const bool per_fold = request_.folding == Folding::per_fold;
      for (std::size_t fold = 0; fold < (per_fold ? segments.size() : 1); ++fold) {
        for (std::size_t model = 0; model < scores_.models.size(); ++model)
          visit({group, per_fold ? segments.subspan(fold, 1) : segments, model});
      }
    }
  }

  Sheet sheet_of(const ReportPlace& place) {
    const Model& model = scores_.models[place.model];
    const bool over_folds = request_.folding == Folding::unweighted || request_.folding == Folding::spread;
    Sheet sheet = over_folds ? mean_of_folds(model, place.segments) : model.score(place.segments, undefined_);
    for (ClassId id = 0; request_.average == Average::none && id < model.classes().listed(); ++id) {
      if (!sheet.classes.contains(id)) sheet.classes[id] = FoldFigures().mean(2, request_, undefined_);
    }
    return sheet;
  }

  Sheet mean_of_folds(const Model& model, Segments folds) {
    FoldFigures whole;
    std::map<ClassId, FoldFigures> classes;
    for (const std::size_t& fold : folds) {
      Sheet own = model.score({&fold, 1}, undefined_);
      whole.add(own.whole);
      for (auto& [id, row] : own.classes) classes[id].add(row);
    }
    Sheet sheet(request_, undefined_);
    sheet.whole = whole.mean(folds.size(), request_, undefined_);
    for (auto& [id, figures] : classes) sheet.classes[id] = figures.mean(folds.size(), request_, undefined_);
    return sheet;
  }

  // Those of the matrix's rows, and whether it needs a column for missing predictions.
  std::pair<std::vector<std::string>, bool> matrix_labels() {
    std::set<std::string_view> occurring;
    bool unanswered = false;
    std::uint64_t matrices = 0;
    for_each_place([&](const ReportPlace& place) {
      ++matrices;
      for (const auto& [pair, rows] : sheet_of(place).confusion) {
        for (const ClassId id : {pair.first, pair.second}) {
          if (id != Classes::none) occurring.insert(scores_.models[place.model].classes().name(id));
          unanswered |= id == Classes::none;
        }
      }
    });
    std::vector<std::string> labels;
    const Classes& first = scores_.models.front().classes();
    for (ClassId id = 0; id < first.listed(); ++id) occurring.erase(labels.emplace_back(first.name(id)));
    labels.insert(labels.end(), occurring.begin(), occurring.end());
    if (Integer(matrices) * labels.size() * labels.size() > most_matrix_cells) {
      throw Error(scores_.source, 0,
                  concat("a matrix of ", count_of(labels.size(), "label"),
                         matrices > 1 ? concat(", drawn ", matrices, " times,") : "",
                         " is over the limit of 4 million cells"),
                  {"drop --pretty to list the pairs that occur"});
    }
    return {std::move(labels), unanswered};
  }

  std::vector<ReportColumn> leading_columns() const {
    std::vector<ReportColumn> columns = key_columns("group", scores_.shape->names);
    if (request_.folding == Folding::per_fold) columns.push_back({"fold", ColumnKind::key});
    if (!scores_.names.empty()) columns.push_back({"model", ColumnKind::key});
    return columns;
  }

  void start_row(Report& report, const ReportPlace& place) const {
    if (scores_.shape->names > 0) report.key(place.group.key);
    if (request_.folding == Folding::per_fold) report.key(groups_.fold_of(place.segments.front()));
    if (!scores_.names.empty()) report.text(scores_.names[place.model]);
  }

  void write_row(Report& report, const ReportPlace& place, ClassKeys keys, const ScoreRow& row) {
    start_row(report, place);
    for (const ClassId id : keys) report.text(scores_.models[place.model].classes().name(id));
    report.integer(row.rows);
    for (const Figure& figure : row.figures) report.figure(figure);
    check(place, keys, row);
  }

  void check(const ReportPlace& place, ClassKeys keys, const ScoreRow& row) {
    if (!gate_.has_requirements()) return;
    std::vector<Figure> numbers{Fraction{row.rows}};
    numbers.insert(numbers.end(), row.figures.begin(), row.figures.end());
    std::vector<std::string> names;
    if (scores_.shape->names > 0) names.push_back("group " + quote_key(place.group.key));
    if (request_.folding == Folding::per_fold)
      names.push_back("fold " + quote_key(groups_.fold_of(place.segments.front())));
    if (!scores_.names.empty()) names.push_back("model " + quote(scores_.names[place.model]));
    for (const ClassId id : keys)
      names.push_back("label " + quote(scores_.models[place.model].classes().name(id)));
    gate_.check(numbers, names);
  }

  const Scores& scores_;
  const Groups& groups_;
  const ScoreRequest& request_;
  Gate& gate_;
  UndefinedFigures undefined_;
};

}  // namespace

std::vector<std::string> numeric_score_columns(const ScoreRequest& request) {
  std::vector<std::string> names{"n"};
  for (const Metric* metric : request.metrics) {
    names.emplace_back(metric->name);
    if (request.folding == Folding::spread) names.push_back(concat(metric->name, "-sd"));
  }
  return names;
}

void report_scores(const Scores& scores, const Groups& groups, const ScoreRequest& request,
                   const ReportStyle& style, Gate& gate, Output& output, Observer& observer) {
  ScoreWriter writer(scores, groups, request, gate);
  if (request.confusion() && style.format == Format::pretty) return writer.write_matrix(style, output);
  writer.write_table(style, output);
  writer.undefined().warn(observer);
}

}  // namespace stratfold
