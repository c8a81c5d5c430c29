// The totals behind every metric of labels, and the way from them to a figure.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "score/scorer.hpp"

namespace stratfold {

// Weights are whole numbers in some common unit; without weights, they are rows.
struct ConfusionCell {
  ClassId actual;
  ClassId predicted;
  std::uint64_t rows;
  Integer weight;
};

// One class against the rest.
struct ClassTotals {
  Integer actual;
  Integer predicted;
  Integer correct;
  ClassId id = Classes::none;
  std::uint64_t rows = 0;  // that are actually of it
  Integer place = {};      // among the classes in order, for a metric that needs_order
};

struct ConfusionTotals {
  ConfusionTotals(std::span<const ConfusionCell> cells, const Classes& all, const ScoreRequest& request);

  // Null if the class is in no cell.
  const ClassTotals* find(ClassId id) const;

  std::vector<ClassTotals> classes;  // those in the cells, by id
  std::size_t absent = 0;            // listed classes that are in no cell
  Integer unanswered;                // the weight of the missing predictions, which are in no class here
  Integer weight;
  Integer correct;
  Integer squared_distance;  // between the places of actual and prediction, summed
};

// For a metric that reads labels, under the request's --positive or any --average of classes but none. The
// totals have some weight.
Figure label_figure(const Metric& metric, const ConfusionTotals& totals, const Classes& classes,
                    const ScoreRequest& request, Sheet& sheet);

}  // namespace stratfold
