#include "score/metrics/curve.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace stratfold {
namespace {

void write_negated(const Decimal& value, std::string& text) {
  text.clear();
  if (value.digits.empty()) return text.push_back('0');
  if (!value.negative) text += '-';
  const std::ptrdiff_t whole = std::ssize(value.digits) + value.exponent;
  const auto point = static_cast<std::size_t>(std::max<std::ptrdiff_t>(whole, 0));
  whole > 0 ? text.append(value.digits, 0, point) : text += '0';
  for (int zeros = value.exponent; zeros > 0; --zeros) text += '0';
  if (value.exponent >= 0) return;
  text += '.';
  for (std::ptrdiff_t zeros = -whole; zeros > 0; --zeros) text += '0';
  text.append(value.digits, point);
}

}  // namespace

void CurveScores::add(const ScoredRows& batch) {
  batch.for_each_known([&, scores = batch.predicted_values[0]](std::size_t row) {
    const bool has_weight = batch.has_weight(row);
    const Ordinal negated = scores[row].scale < 0 ? Ordinal() : (-Amount(scores[row])).ordinal();
    open_cell(
        cell_id(batch.segments[row], batch.actual_labels[row], !has_weight, batch.predicted_labels[row]))
        .add(negated, has_weight ? batch.weights : nullptr, row);
  });
  for (const std::uint32_t row : batch.unknown) cell_id(batch.segments[row], batch.actual_labels[row]);
}

// Each thread sorts its own scores, side by side with the others.
void CurveScores::seal(const IdNames& names) {
  Tallied::seal(names);
  for (std::size_t cell = 0; cell < keys().size(); ++cell) (*this)[cell].settle();
}

Curve::Strand::Strand(ClassId id, bool weightless, bool unanswered, const Pool& pool, int scale)
    : actual(id),
      is_weightless(weightless),
      is_unanswered(unanswered),
      rows(pool.rows),
      weight(weightless ? Integer() : units_at(pool.weight, scale)),
      scores(pool.members, scale) {}

Curve::Curve(CurveScores& scores, Segments segments, const Classes& classes) {
  std::map<std::tuple<ClassId, bool, bool>, Pool> pools;
  scores.for_each_cell(segments, [&](std::size_t cell) {
    pools[{classes.of_actual(scores.field(cell, 0)), scores.number(cell, 1) == 1U, !scores.number(cell, 2)}]
        .add(scores[cell]);
  });
  int scale = 0;
  for (const auto& [key, pool] : pools) scale = std::max(scale, pool.weight.scale);
  positive_.id = classes.positive().value();
  for (const auto& [key, pool] : pools) {
    const auto [actual, weightless, unanswered] = key;
    const Strand& strand = strands_.emplace_back(actual, weightless, unanswered, pool, scale);
    positive_.all += strand.weight;
    if (actual == positive_.id) positive_.actual += strand.weight;
  }
}

bool Curve::next() {
  highest_.clear();
  for (Strand& strand : strands_) {
    if (!strand.is_ahead()) continue;
    const auto order = highest_.empty() ? std::strong_ordering::less
                                        : strand.scores.value() <=> highest_.front()->scores.value();
    if (std::is_lt(order)) highest_.clear();
    if (std::is_lteq(order)) highest_.push_back(&strand);
  }
  if (highest_.empty()) return false;
  write_negated(highest_.front()->scores.value().decimal(), text_);
  for (Strand* const next : highest_) {
    Strand& strand = *next;
    strand.is_reached = true;
    if (!strand.is_weightless) {
      strand.reached += strand.scores.weight();
      positive_.predicted += strand.scores.weight();
      if (strand.actual == positive_.id) positive_.correct += strand.scores.weight();
    }
    strand.scores.next();
  }
  return true;
}

std::vector<ConfusionCell> Curve::cells() const {
  std::vector<ConfusionCell> cells;
  for (const Strand& strand : strands_) {
    std::uint64_t rows = strand.rows;
    if (strand.is_reached)
      cells.push_back({strand.actual, positive_.id, std::exchange(rows, 0), strand.reached});
    if (strand.is_unanswered || strand.is_ahead())
      cells.push_back({strand.actual, strand.is_unanswered ? Classes::none : 1 - positive_.id, rows,
                       strand.weight - strand.reached});
  }
  return cells;
}

}  // namespace stratfold
