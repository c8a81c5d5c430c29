#include "score/report/row_report.hpp"

#include <set>

#include "score/input/score_reader.hpp"
#include "score/report/row_figures.hpp"
#include "table/rows/workers.hpp"

namespace stratfold {
namespace {

// What the threads share.
struct RowJob {
  const Table& table;
  const ScoreUses& uses;
  const Scores& scores;
  const ScoreRequest& request;
  RowLines lines;
  Report& report;
  std::set<std::string, std::less<>> queried = {};  // the forms of the groups of --query
};

Figure quotient(const Amount& dividend, const Integer& divisor) {
  return Figure::ratio(dividend.big().fraction(), {divisor});
}

// One thread's. It drafts the lines of a chunk, and hands them over in the chunk's turn.
class RowWriter {
 public:
  explicit RowWriter(const RowJob& job)
      : job_(job), reader_(job.request, job.uses, job.scores.columns), draft_(job.report.draft()) {
    for (const Model& model : job.scores.models) {
      std::vector<RowFigures>& own = figures_.emplace_back();
      for (const Metric* metric : job.request.metrics)
        own.emplace_back(*metric, job.request, model.classes());
    }
  }

  void add(const Rows& rows) {
    const std::span<const ScoredRows> batches = reader_.read(rows);
    const bool has_labels = !job_.request.has_sets() && job_.request.has_metric_of(Reads::label);
    const std::vector<IdNames> names =
        has_labels ? reader_.names(rows) : std::vector<IdNames>(batches.size());
    for (std::size_t model = 0; model < batches.size(); ++model) {
      for (RowFigures& figures : figures_[model]) figures.read(batches[model], names[model]);
    }
    shown_ = job_.uses.shown ? &rows.column(*job_.uses.shown) : nullptr;
    file_ = job_.table.files()[rows.file()].path;
    batches.front().for_each_known([&](std::size_t row) {
      if (job_.request.queries &&
          !job_.queried.contains(job_.request.spelling.form(shown_->value(row, 0, scratch_))))
        return;
      const std::uint64_t line = job_.table.line_of(rows.batch().place(row));
      job_.lines == RowLines::scores ? write_scores(row, line) : write_comparisons(row, line);
    });
  }

  void end_chunk(const ChunkEnd& end) {
    end.in_order(Step::write, [&] { job_.report.take(draft_); });
  }

 private:
  void write_scores(std::size_t row, std::uint64_t line) {
    for (std::size_t model = 0; model < figures_.size(); ++model) {
      write_groups(row);
      write_place(model, line);
      for (const RowFigures& figures : figures_[model])
        write_figure(figures.dividend(row), figures.divisor(row));
    }
  }

  void write_comparisons(std::size_t row, std::uint64_t line) {
    for (std::size_t metric = 0; metric < job_.request.metrics.size(); ++metric) {
      const RowFigures& base = figures_.front()[metric];
      for (std::size_t model = 1; model < figures_.size(); ++model) {
        const RowFigures& own = figures_[model][metric];
        write_groups(row);
        draft_.text(job_.request.metrics[metric]->name);
        write_place(model, line);
        write_figure(base.dividend(row), base.divisor(row));
        write_figure(own.dividend(row), own.divisor(row));
        write_figure(
            own.dividend(row) * Amount(base.divisor(row)) - base.dividend(row) * Amount(own.divisor(row)),
            base.divisor(row) * own.divisor(row));
      }
    }
  }

  void write_groups(std::size_t row) {
    for (std::size_t column = 0; shown_ && column < shown_->width(); ++column)
      draft_.text(shown_->value(row, column, scratch_));
  }

  void write_place(std::size_t model, std::uint64_t line) {
    if (!job_.scores.names.empty()) draft_.text(job_.scores.names[model]);
    draft_.text(file_);
    draft_.integer(line);
  }

  void write_figure(const Amount& dividend, std::uint64_t divisor) {
    const std::optional<Scaled> value = divisor == 1 ? dividend.scaled() : std::nullopt;
    value ? draft_.figure(*value) : draft_.figure(quotient(dividend, divisor));
  }

  const RowJob& job_;
  ScoreReader reader_;
  Report draft_;
  std::vector<std::vector<RowFigures>> figures_;  // by model, and then by metric
  // Of the batch in hand.
  const IdentityColumn* shown_ = nullptr;
  std::string_view file_;
  std::string scratch_;
};

std::vector<ReportColumn> row_columns(const std::vector<BoundField>& groups, const Scores& scores,
                                      const ScoreRequest& request, RowLines lines) {
  std::vector<ReportColumn> columns = key_columns("group", groups.size(), names_of(groups));
  if (lines == RowLines::comparisons) columns.push_back({"metric", ColumnKind::key});
  if (!scores.names.empty()) columns.push_back({"model", ColumnKind::key});
  columns.insert(columns.end(), {{"file", ColumnKind::key}, {"line", ColumnKind::detail}});
  if (lines == RowLines::comparisons) {
    columns.insert(
        columns.end(),
        {{"base", ColumnKind::detail}, {"value", ColumnKind::detail}, {"diff", ColumnKind::main_result}});
    return columns;
  }
  for (const Metric* metric : request.metrics)
    columns.push_back({concat(metric->name), ColumnKind::main_result});
  return columns;
}

// Scoring the groups notes every figure that is undefined for one of their rows, so the means give the
// warning.
void warn_of_undefined_rows(const Scores& scores, const Groups& groups, const ScoreRequest& request,
                            Observer& observer) {
  UndefinedFigures undefined(request);
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const Group group = groups[index];
    if (scores.shape->names > 0) undefined.start_group(group.key);
    for (const Model& model : scores.models) model.score(group.segments, 0, undefined);
  }
  undefined.warn(observer);
}

}  // namespace

void report_rows(Pairing& pairing, const ScoreUses& uses, const Scores& scores, const Groups& groups,
                 const ScoreRequest& request, RowLines lines, const ReportStyle& style, Output& output,
                 Observer& observer) {
  warn_of_undefined_rows(scores, groups, request, observer);
  const std::vector<BoundField> shown = uses.shown ? pairing.fields(*uses.shown) : std::vector<BoundField>();
  Report report(output, style, row_columns(shown, scores, request, lines));
  RowJob job{pairing.table(), uses, scores, request, lines, report};
  for (const GroupQuery& query : request.queries.value_or(std::vector<GroupQuery>()))
    job.queried.insert(request.spelling.form(query.group));
  Workers<RowWriter> writers(pairing.table(), [&] { return RowWriter(job); });
  pairing.read(writers.pass(), request.labels);
  report.finish();
}

}  // namespace stratfold
