#include "score/metrics/scorer.hpp"

#include <algorithm>

namespace stratfold {

void UndefinedFigures::warn(Observer& observer) const {
  const auto warn_of = [&](const std::vector<bool>& noted, std::string_view outcome) {
    std::string message;
    for (std::size_t i = 0; i < noted.size(); ++i) {
      if (!noted[i]) continue;
      const Metric& metric = *request_.metrics[i];
      message +=
          concat(message.empty() ? concat(metric.name, " is undefined") : concat(", and ", metric.name),
                 " where ", metric.undefined_when.empty() ? "it has no rows" : metric.undefined_when);
    }
    if (!message.empty()) observer.warn(concat(message, ": ", outcome));
  };
  warn_of(printed_as_na_, "printed as NA");
  warn_of(counted_as_zero_, "counted as 0 in the average");
  if (no_weight_) observer.warn("figures are undefined where the weights add up to 0: printed as NA");
  if (one_fold_) observer.warn("the spread is undefined where there is one fold: printed as NA");
}

std::size_t Sheet::place_of(const Metric& metric) const {
  return static_cast<std::size_t>(std::ranges::find(request_.metrics, &metric) - request_.metrics.begin());
}

void Sheet::put(ScoreRow& row, const Metric& metric, Figure figure) {
  if (!figure.defined()) undefined_.note_na(place_of(metric));
  row.figures[place_of(metric)] = std::move(figure);
}

void Sheet::put(ClassId id, std::uint64_t rows, const Metric& metric, Figure figure) {
  ScoreRow& row = by_class[id];
  row.rows = rows;
  row.figures.resize(request_.metrics.size());
  put(row, metric, std::move(figure));
}

Figure Sheet::or_zero(const Metric& metric, Figure figure) {
  if (figure.defined()) return figure;
  undefined_.note_zero(place_of(metric));
  return Fraction{};
}

bool Sheet::has_weight(const Integer& total) {
  if (total <= 0) undefined_.note_no_weight();
  return total > 0;
}

void Scorer::score_without_each(Segments segments, const Blocks& blocks, std::span<Sheet> sheets) {
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    std::vector<std::size_t> rest(segments.begin(), segments.end());
    for (const std::size_t segment : blocks[i]) std::erase(rest, segment);
    score(rest, sheets[i]);
  }
}

void SummedScorer::score(Segments segments, Sheet& sheet) {
  sums_.total(segments, totals_);
  if (sheet.has_weight(totals_.weight.units)) put(totals_, sheet);
}

void SummedScorer::score_without_each(Segments segments, const Blocks& blocks, std::span<Sheet> sheets) {
  Summed::Totals whole;
  sums_.total(segments, whole);
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    sums_.total(blocks[i], totals_);
    totals_.weight = whole.weight - totals_.weight;
    for (std::size_t term = 0; term < whole.terms.size(); ++term)
      totals_.terms[term] = whole.terms[term] - totals_.terms[term];
    if (sheets[i].has_weight(totals_.weight.units)) put(totals_, sheets[i]);
  }
}

}  // namespace stratfold
