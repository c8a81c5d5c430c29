#include "score/metrics/scorer.hpp"

#include <algorithm>

namespace stratfold {

void NotedGroups::add(std::optional<std::string_view> group) {
  constexpr std::size_t groups_named = 3;
  if (count_++ < groups_named && group) first_names_.push_back(quote_key(*group));
  last_ = group;
}

std::string NotedGroups::text() const {
  if (first_names_.empty()) return {};
  return concat(count_ == 1 ? " (group " : " (groups ", some_of(first_names_, first_names_.size(), count_),
                ')');
}

void UndefinedFigures::warn(Observer& observer) const {
  const auto warn_of = [&](const std::vector<NotedGroups>& noted, std::string_view outcome) {
    std::string message;
    for (std::size_t i = 0; i < noted.size(); ++i) {
      if (!noted[i].any()) continue;
      const Metric& metric = *request_.metrics[i];
      message += concat(
          message.empty() ? concat(metric.name, " is undefined") : concat(", and ", metric.name), " where ",
          metric.undefined_when.empty() ? "it has no rows" : metric.undefined_when, noted[i].text());
    }
    if (!message.empty()) observer.warn(concat(message, ": ", outcome));
  };
  warn_of(printed_as_na_, "printed as NA");
  warn_of(counted_as_zero_, "counted as 0 in the average");
  if (no_weight_.any()) {
    observer.warn(
        concat("figures are undefined where the weights add up to 0", no_weight_.text(), ": printed as NA"));
  }
  if (one_fold_.any())
    observer.warn(
        concat("the spread is undefined where there is one fold", one_fold_.text(), ": printed as NA"));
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
