// What the rest of the program knows of a metric. Its formula is in its family's file: a family is the
// metrics that read the same statistics.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/exact/figure.hpp"
#include "score/statistics/statistic.hpp"

namespace stratfold {

class Scorer;
struct RowTerm;
struct ScoreRequest;

// What a metric compares with the actual. Bounds are the two ends of a prediction interval.
enum class Reads : std::uint8_t { value, label, score, bounds, nothing };
// The numbers that a metric is defined for. Any other makes a bad row.
enum class Domain : std::uint8_t { any, above_minus_one, probability };
enum class Exactness : std::uint8_t {
  fraction,
  digits,     // any number of them is right, but there is no fraction to print
  logarithm,  // right to most_logarithm_digits
};
constexpr int most_logarithm_digits = 12;

// Which of two figures is the better.
enum class Better : std::uint8_t { lower, higher, neither };

// What no figure of a metric lies outside.
struct FigureRange {
  std::optional<int> least = 0;
  std::optional<int> most = {};
  std::optional<int> most_for_many_classes = most;  // with a column for each of three or more
};

// The ways to an interval, as fold-compare(1) defines them.
enum class Test : std::uint8_t {
  corrected_t,
  wilson,
  tango,
  paired_t,
  clustered_t,
  jackknife,
  delong,
  block_jackknife,
  order_statistics,
  none  // for a metric that is_count
};

// A metric is counted if one more row, right or wrong, moves it by a known amount. Its interval then allows
// for kinds of row that the sample happens to lack. These are the rows that it rests on, the m of
// fold-compare(1). For a metric that is per_class they are those of one class, and an average has its own
// rule.
enum class Counted : std::uint8_t {
  no,
  all_rows,
  zeros_and_ones,  // all the rows, if each row_loss is 0 or 1: the metric is then a share, from 0 to 1
  actual,          // the rows that are of the class
  not_actual,
  predicted,
  not_predicted,
  across_classes,  // each row, as far as the other rows are of other actual classes
};

struct Metric {
  std::string_view name;
  Reads reads = Reads::value;
  std::string_view undefined_when = {};
  Exactness exactness = Exactness::fraction;
  Domain domain = Domain::any;
  Better better = Better::lower;
  FigureRange range = {};
  // For rows that are independent and have no weights; nothing if only folds give it a test.
  std::optional<Test> test = Test::block_jackknife;
  Counted counted = Counted::no;

  bool per_class = false;  // it is a figure for one class against the rest
  bool takes_sets = false;
  bool takes_weights = true;
  bool needs_order = false;  // of the classes
  bool needs_quantile = false;
  bool needs_actual = true;
  bool counts_negatives = false;  // it depends on the rows that a class has no part in
  // Without weights its figure, or each class's, is a count of rows over its counted rows, and is not
  // reduced.
  bool is_share = false;
  bool is_count = false;                // of rows: it is printed whole, and has no interval
  int jackknife_places = guard_places;  // to which its figures without a row or a block are computed
  // For a metric of values, scores or bounds that is the mean of a number from each row: that number.
  RowTerm (*row_loss)(const ScoreRequest&) = nullptr;
  RowTerm (*row_is_undefined)(const ScoreRequest&) = nullptr;  // 1 for a row that has no such number
};

struct Family {
  std::vector<const Metric*> metrics;
  // Appends the statistics that the request's metrics of this family read, and returns what scores them; or
  // null if there are none. The first that it appends counts every row once.
  std::unique_ptr<Scorer> (*make_scorer)(const ScoreRequest&, Statistics&);
};

// States list statistics in this order.
const std::vector<Family>& all_families();
// Of all metrics, or of those that read one kind of prediction.
std::vector<std::string_view> metric_names(std::optional<Reads> kind = {});
// Null if there is none of that name.
const Metric* find_metric(std::string_view name);
// For a name that a metric has in another field or program: what to use here.
std::optional<std::string> advise_on_synonym(std::string_view name);

}  // namespace stratfold
