#include "score/confusion.hpp"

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

ConfusionTotals::ConfusionTotals(std::span<const ConfusionCell> cells, const Classes& all,
                                 const ScoreRequest& request)
    : absent(all.listed()) {
  std::vector<ClassId> ids;
  for (const ConfusionCell& cell : cells) ids.insert(ids.end(), {cell.actual, cell.predicted});
  std::erase(ids, Classes::none);
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  for (const ClassId id : ids) {
    classes.push_back({0, 0, 0, id});
    absent -= id < all.listed();
  }
  const bool ordered = std::ranges::any_of(request.metrics, &Metric::needs_order);
  if (ordered) place_classes(classes, all);

  ClassTotals outside;
  const auto totals_of = [&](ClassId id) -> ClassTotals& {
    return id == Classes::none
               ? outside
               : classes[static_cast<std::size_t>(std::ranges::lower_bound(ids, id) - ids.begin())];
  };
  for (const ConfusionCell& cell : cells) {
    ClassTotals& actual = totals_of(cell.actual);
    ClassTotals& predicted = totals_of(cell.predicted);
    actual.rows += cell.rows;
    actual.actual += cell.weight;
    predicted.predicted += cell.weight;
    weight += cell.weight;
    if (cell.actual == cell.predicted) {
      actual.correct += cell.weight;
      correct += cell.weight;
    }
    if (ordered)
      squared_distance += cell.weight * (actual.place - predicted.place) * (actual.place - predicted.place);
  }
  unanswered = outside.predicted;
}

const ClassTotals* ConfusionTotals::find(ClassId id) const {
  const auto found = std::ranges::lower_bound(classes, id, {}, &ClassTotals::id);
  return found != classes.end() && found->id == id ? &*found : nullptr;
}

}  // namespace stratfold
