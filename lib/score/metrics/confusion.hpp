// The totals behind every metric of labels, and the way from them to a figure.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "score/metrics/scorer.hpp"

namespace stratfold {

// Weights are whole numbers in some common unit; without weights, they are rows. The actual may be
// Classes::masked.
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
  Integer all = {};  // the weight of the rows of every class, but for those in which this one is masked
  ClassId id = Classes::none;
  std::uint64_t rows = 0;  // that are actually of it
  bool is_actual = false;  // it has some actual weight, or had before rows were taken away
  Integer place = {};      // among the classes in order, for a metric that needs_order
  bool is_averaged = true;

  // Adds the first four of another's, or takes them away.
  void add(const ClassTotals& more, int sign);
};

// All that a metric such as kappa reads. Rows and classes can be taken away again, by a negative weight or
// sign.
struct LabelSums {
  // A class is null where there is none.
  void add_rows(const ClassTotals* actual, const ClassTotals* predicted, const Integer& amount);
  void add_class(const ClassTotals& one, int sign);

  // Over the rows.
  Integer weight;
  Integer correct;
  Integer unanswered;        // the missing predictions, which are in no class
  Integer squared_distance;  // between the places of actual and prediction

  // Over the classes.
  Integer actual_times_predicted;
  Integer squared_actual;
  Integer squared_predicted;
  Integer actual_places;
  Integer predicted_places;
  Integer squared_places;  // of both
};

struct ConfusionTotals : LabelSums {
  // `rows_weight` is that of the rows behind the cells; with sets, a row may be in many cells or in none.
  ConfusionTotals(std::span<const ConfusionCell> cells, const Integer& rows_weight, const Classes& all,
                  const ScoreRequest& request);

  // Takes some of the rows away. The classes stay, with their places and their counts of rows.
  void remove(std::span<const ConfusionCell> cells, const Integer& rows_weight);

  // Those of a class that is in no cell.
  ClassTotals of_absent_class() const { return {0, 0, 0, all_rows}; }
  // Null if the class is in no cell.
  const ClassTotals* find(ClassId id) const;

  std::vector<ClassTotals> classes;  // those in the cells, by id
  std::size_t absent = 0;            // classes that an average takes in, though they are in no cell
  Integer all_rows;                  // their weight

 private:
  void count(std::span<const ConfusionCell> cells, const Integer& rows_weight, int sign);
};

// Every metric that reads labels is one of these, and has one formula or the other. One that has a formula
// for a class, but is not per_class, is the mean over the classes that are some row's actual.
struct LabelMetric : Metric {
  Figure (*of_sums)(const LabelSums&) = nullptr;
  Figure (*of_class)(const ClassTotals&) = nullptr;
};

// For a metric that reads labels.
inline const LabelMetric& as_label_metric(const Metric& metric) {
  return static_cast<const LabelMetric&>(metric);
}

}  // namespace stratfold
