#include "score/metrics/confusion.hpp"

#include <algorithm>

namespace stratfold {
namespace {

// Listed classes keep their places where some are absent. Others close ranks.
void place_classes(std::vector<ClassTotals>& classes, const Classes& all) {
  std::vector<std::uint32_t> ranks;
  ranks.reserve(classes.size());
  for (const ClassTotals& one : classes) ranks.push_back(all.rank(one.id));
  std::sort(ranks.begin(), ranks.end());
  ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
  for (ClassTotals& one : classes) {
    const std::uint32_t rank = all.rank(one.id);
    one.place =
        all.listed() > 0 ? Integer(rank) : Integer(std::ranges::lower_bound(ranks, rank) - ranks.begin());
  }
}

}  // namespace

void ClassTotals::add(const ClassTotals& more, int sign) {
  actual += more.actual * sign;
  predicted += more.predicted * sign;
  correct += more.correct * sign;
  all += more.all * sign;
}

void LabelSums::add_rows(const ClassTotals* actual, const ClassTotals* predicted, const Integer& amount) {
  weight += amount;
  if (actual == predicted) correct += amount;
  if (!predicted) unanswered += amount;
  if (!actual || !predicted) return;
  const Integer distance = actual->place - predicted->place;
  squared_distance += amount * distance * distance;
}

void LabelSums::add_class(const ClassTotals& one, int sign) {
  const Integer actual = one.actual * sign;
  const Integer predicted = one.predicted * sign;
  actual_times_predicted += actual * one.predicted;
  squared_actual += actual * one.actual;
  squared_predicted += predicted * one.predicted;
  actual_places += actual * one.place;
  predicted_places += predicted * one.place;
  squared_places += (actual + predicted) * one.place * one.place;
}

ConfusionTotals::ConfusionTotals(std::span<const ConfusionCell> cells, const Integer& rows_weight,
                                 const Classes& all, const ScoreRequest& request)
    : absent(all.chosen().empty() ? all.listed() : all.chosen().size()) {
  std::vector<ClassId> ids;
  for (const ConfusionCell& cell : cells) ids.insert(ids.end(), {cell.actual, cell.predicted});
  std::erase_if(ids, [](ClassId id) { return id >= Classes::masked; });
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  for (const ClassId id : ids) {
    classes.push_back({0, 0, 0, 0, id});
    classes.back().is_averaged = all.is_averaged(id);
    absent -= all.chosen().empty() ? id < all.listed() : all.is_positive(id);
  }
  if (std::ranges::any_of(request.metrics, &Metric::needs_order)) place_classes(classes, all);

  count(cells, rows_weight, 1);
  for (ClassTotals& one : classes) one.is_actual = one.actual > 0;
}

void ConfusionTotals::remove(std::span<const ConfusionCell> cells, const Integer& rows_weight) {
  for (const ClassTotals& one : classes) add_class(one, -1);
  count(cells, rows_weight, -1);
}

// The sums over the classes must be empty, and are filled anew.
void ConfusionTotals::count(std::span<const ConfusionCell> cells, const Integer& rows_weight, int sign) {
  const auto totals_of = [&](ClassId id) {
    return id == Classes::none ? nullptr : &*std::ranges::lower_bound(classes, id, {}, &ClassTotals::id);
  };
  for (const ConfusionCell& cell : cells) {
    ClassTotals* const predicted = totals_of(cell.predicted);
    const Integer amount = cell.weight * sign;
    if (cell.actual == Classes::masked) {
      predicted->all -= amount;
      continue;
    }
    ClassTotals* const actual = totals_of(cell.actual);
    add_rows(actual, predicted, amount);
    if (predicted) predicted->predicted += amount;
    if (!actual) continue;
    if (sign > 0) actual->rows += cell.rows;
    actual->actual += amount;
    if (actual == predicted) actual->correct += amount;
  }
  all_rows += rows_weight * sign;
  for (ClassTotals& one : classes) {
    one.all += rows_weight * sign;
    add_class(one, 1);
  }
}

const ClassTotals* ConfusionTotals::find(ClassId id) const {
  const auto found = std::ranges::lower_bound(classes, id, {}, &ClassTotals::id);
  return found != classes.end() && found->id == id ? &*found : nullptr;
}

}  // namespace stratfold
