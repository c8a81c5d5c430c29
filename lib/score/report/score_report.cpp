#include "score/report/score_report.hpp"

#include <algorithm>
#include <set>

#include "score/report/interval_columns.hpp"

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
  ScoredSample sample;  // all of the group, or one fold
  std::size_t model;
  std::string_view threshold = {};  // its text, if there are several
};

std::vector<ReportColumn> numeric_columns(const ScoreRequest& request) {
  if (request.confusion()) return {{"n", ColumnKind::result}};
  std::vector<ReportColumn> columns;
  const auto add_figure = [&](std::string_view name) {
    columns.push_back({concat(name), request.design ? ColumnKind::estimate : ColumnKind::main_result});
    if (request.folding == Folding::spread) columns.push_back({concat(name, "-sd"), ColumnKind::result});
    if (!request.design) return;
    for (const char* end : {"-low", "-high"}) columns.push_back({concat(name, end), ColumnKind::result});
  };
  if (request.calibration_bins > 0) {
    columns = {{"from", ColumnKind::detail},
               {"to", ColumnKind::detail},
               {"n", ColumnKind::detail},
               {"predicted", ColumnKind::result}};
    add_figure("observed");
    return columns;
  }
  columns.push_back({"n", ColumnKind::detail});
  for (const Metric* metric : request.metrics)
    metric->is_count ? columns.push_back({concat(metric->name), ColumnKind::result})
                     : add_figure(metric->name);
  return columns;
}

class ScoreWriter {
 public:
  ScoreWriter(const Scores& scores, const Groups& groups, const ScoreRequest& request, Gate& gate,
              Observer& observer)
      : scores_(scores),
        groups_(groups),
        request_(request),
        gate_(gate),
        observer_(observer),
        undefined_(request) {
    if (request.design) intervals_.emplace(request, undefined_);
  }

  void write_table(const ReportStyle& style, Output& output) {
    std::vector<ReportColumn> columns = leading_columns();
    if (request_.average == Average::none) columns.push_back({"label", ColumnKind::key});
    if (request_.confusion())
      columns.insert(columns.end(), {{"actual", ColumnKind::key}, {"pred", ColumnKind::key}});
    std::ranges::copy(numeric_columns(request_), std::back_inserter(columns));
    Report report(output, style, std::move(columns));
    for_each_sheet([&](const ReportPlace& place, const Sheet& sheet) { write_sheet(report, place, sheet); });
    report.finish();
    undefined_.warn(observer_);
    if (intervals_) intervals_->warn(observer_);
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
    for_each_sheet([&, &names = labels](const ReportPlace& place, const Sheet& sheet) {
      const Classes& classes = classes_at(place);
      const auto position_of = [&](ClassId id) {
        return id == Classes::none ? names.size() : places.at(classes.name(id));
      };
      std::vector<std::uint64_t> counts((names.size() + 1) * (width + 1));
      for (const auto& [pair, rows] : sheet.confusion) {
        counts[position_of(pair.first) * width + position_of(pair.second)] = rows;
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

 private:
  using ClassKeys = std::initializer_list<ClassId>;

  using Edges = std::initializer_list<Figure>;  // of a bin

  using VisitSheet = std::function<void(const ReportPlace&, const Sheet&)>;

  void for_each_threshold(ReportPlace place, const VisitSheet& visit) {
    if (request_.all_thresholds) {
      return scores_.models[place.model].score_each_threshold(place.sample.segments, undefined_,
                                                              [&](std::string_view threshold, Sheet& sheet) {
                                                                place.threshold = threshold;
                                                                add_listed_classes(sheet);
                                                                visit(place, sheet);
                                                              });
    }
    if (request_.thresholds.empty()) return visit(place, sheet_of(place));
    for (const Threshold& threshold : request_.thresholds) {
      place.threshold = threshold.text;
      visit(place, sheet_of(place));
      ++place.sample.threshold;
    }
  }

  void for_each_sheet(const VisitSheet& visit) {
    const auto visit_models = [&](const Group& group, const ScoredSample& sample) {
      for (std::size_t model = 0; model < scores_.model_count(); ++model)
        for_each_threshold({group, sample, model}, visit);
    };
    for (std::size_t index = 0; index < groups_.size(); ++index) {
      const Group group = groups_[index];
      if (scores_.shape->names > 0) undefined_.start_group(group.key);
      if (request_.folding != Folding::per_fold) {
        visit_models(group, group.whole());
        continue;
      }
      for (const ScoredSample& fold : groups_.folds_of(group)) visit_models(group, fold);
    }
  }

  std::size_t index_of(const ReportPlace& place) const {
    return scores_.place_of(place.model, place.sample.threshold);
  }
  const Classes& classes_at(const ReportPlace& place) const {
    return scores_.models[index_of(place)].classes(place.sample.threshold);
  }

  // A listed class that has no rows is noted and printed as NA, like one that every fold lacks.
  void add_listed_classes(Sheet& sheet) {
    for (ClassId id = 0; request_.average == Average::none && id < sheet.classes().listed(); ++id) {
      if (!sheet.by_class.contains(id) && sheet.classes().is_averaged(id))
        sheet.by_class[id] = FoldFigures().mean(2, request_, undefined_);
    }
  }

  Sheet sheet_of(const ReportPlace& place) {
    const Model& model = scores_.models[index_of(place)];
    const bool over_folds = request_.folding == Folding::unweighted || request_.folding == Folding::spread;
    Sheet sheet = over_folds ? mean_of_folds(model, place)
                             : model.score(place.sample.segments, place.sample.threshold, undefined_);
    add_listed_classes(sheet);
    if (intervals_) intervals_->insert(sheet, model, scores_.estimators[index_of(place)], place.sample);
    return sheet;
  }

  Sheet mean_of_folds(const Model& model, const ReportPlace& place) {
    const std::vector<ScoredSample> folds = groups_.folds_of(place.group);
    FoldFigures whole;
    std::map<ClassId, FoldFigures> classes;
    for (const ScoredSample& fold : folds) {
      Sheet own = model.score(fold.segments, place.sample.threshold, undefined_);
      whole.add(own.whole);
      for (auto& [id, row] : own.by_class) classes[id].add(row);
    }
    Sheet sheet(request_, classes_at(place), undefined_);
    sheet.whole = whole.mean(folds.size(), request_, undefined_);
    for (auto& [id, figures] : classes) sheet.by_class[id] = figures.mean(folds.size(), request_, undefined_);
    return sheet;
  }

  // Those of the matrix's rows, and whether it needs a column for missing predictions.
  std::pair<std::vector<std::string>, bool> matrix_labels() {
    std::set<std::string_view> occurring;
    bool unanswered = false;
    std::uint64_t matrices = 0;
    for_each_sheet([&](const ReportPlace& place, const Sheet& sheet) {
      ++matrices;
      for (const auto& [pair, rows] : sheet.confusion) {
        for (const ClassId id : {pair.first, pair.second}) {
          if (id != Classes::none) occurring.insert(classes_at(place).name(id));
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
    std::vector<ReportColumn> columns = group_columns(scores_, request_);
    if (request_.folding == Folding::per_fold) columns.push_back({"fold", ColumnKind::key});
    if (!scores_.names.empty()) columns.push_back({"model", ColumnKind::key});
    if (request_.has_several_thresholds()) columns.push_back({"threshold", ColumnKind::key});
    return columns;
  }

  void start_row(Report& report, const ReportPlace& place) const {
    if (scores_.shape->names > 0) report.key(place.group.key);
    if (request_.folding == Folding::per_fold) report.key(groups_.name_of_fold(place.sample));
    if (!scores_.names.empty()) report.text(scores_.names[place.model]);
    if (request_.has_several_thresholds()) report.text(place.threshold);
  }

  void write_sheet(Report& report, const ReportPlace& place, const Sheet& sheet) {
    for (const auto& [pair, rows] : sheet.confusion)
      write_row(report, place, {pair.first, pair.second}, {rows, {}});
    for (const auto& [id, row] : sheet.by_class) write_row(report, place, {id}, row);
    for (const CalibrationBin& bin : sheet.bins) {
      if (intervals_) report.mark(bin.row.figures.front());
      write_row(report, place, {}, bin.row, {bin.from, bin.to});
    }
    if (!request_.metrics.empty() && request_.average != Average::none)
      write_row(report, place, {}, sheet.whole);
  }

  void write_row(Report& report, const ReportPlace& place, ClassKeys keys, const ScoreRow& row,
                 Edges edges = {}) {
    start_row(report, place);
    for (const ClassId id : keys) report.text(classes_at(place).name(id));
    for (const Figure& edge : edges) report.figure(edge);
    report.integer(row.rows);
    for (const Figure& figure : row.figures) report.figure(figure);
    check(place, keys, row, edges);
  }

  void check(const ReportPlace& place, ClassKeys keys, const ScoreRow& row, Edges edges = {}) {
    if (gate_.requirements().empty()) return;
    std::vector<Figure> numbers = edges;
    numbers.emplace_back(Fraction{row.rows});
    numbers.insert(numbers.end(), row.figures.begin(), row.figures.end());
    std::vector<std::string> names;
    if (scores_.shape->names > 0) names.push_back("group " + quote_key(place.group.key));
    if (request_.folding == Folding::per_fold)
      names.push_back("fold " + quote_key(groups_.name_of_fold(place.sample)));
    if (!scores_.names.empty()) names.push_back("model " + quote(scores_.names[place.model]));
    if (request_.has_several_thresholds()) names.push_back(concat("threshold ", place.threshold));
    if (edges.size() > 0) names.push_back("the bin from " + edges.begin()->decimal(4));
    for (const ClassId id : keys) names.push_back("label " + quote(classes_at(place).name(id)));
    gate_.check(numbers, names);
  }

  const Scores& scores_;
  const Groups& groups_;
  const ScoreRequest& request_;
  Gate& gate_;
  Observer& observer_;
  UndefinedFigures undefined_;
  std::optional<IntervalColumns> intervals_;
};

}  // namespace

std::vector<ReportColumn> group_columns(const Scores& scores, const ScoreRequest& request) {
  return key_columns("group", scores.shape->names, scores.group_names,
                     request.queries ? ColumnKind::key : ColumnKind::group);
}

std::vector<std::string> numeric_score_columns(const ScoreRequest& request) {
  std::vector<std::string> names;
  for (const ReportColumn& column : numeric_columns(request)) names.push_back(column.name);
  return names;
}

void report_scores(const Scores& scores, const Groups& groups, const ScoreRequest& request,
                   const ReportStyle& style, Gate& gate, Output& output, Observer& observer) {
  ScoreWriter writer(scores, groups, request, gate, observer);
  if (request.confusion() && style.format == Format::pretty) return writer.write_matrix(style, output);
  writer.write_table(style, output);
}

}  // namespace stratfold
