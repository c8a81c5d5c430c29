// What the rest of the program knows of a metric. Its formula is in its family's file: a family is the
// metrics that read the same statistics.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "score/statistics/statistic.hpp"

namespace stratfold {

class Scorer;
struct RowTerm;
struct ScoreRequest;

enum class Reads : std::uint8_t { value, label, score };
// The numbers that a metric is defined for. Any other makes a bad row.
enum class Domain : std::uint8_t { any, above_minus_one, probability };
enum class Exactness : std::uint8_t {
  fraction,
  digits,  // any number of them is right, but there is no fraction to print
  logarithm,
};
constexpr int most_logarithm_digits = 12;

struct Metric {
  std::string_view name;
  Reads reads = Reads::value;
  std::string_view undefined_when = {};
  Exactness exactness = Exactness::fraction;
  Domain domain = Domain::any;
  bool in_version_one = false;  // of the states
  bool per_class = false;       // it is a figure for one class against the rest
  bool takes_sets = false;
  bool takes_weights = true;
  bool needs_order = false;  // of the classes
  bool needs_quantile = false;
  // For a metric of values or scores that is the mean of a number from each row: that number.
  RowTerm (*row_loss)(const ScoreRequest&) = nullptr;
};

struct Family {
  std::vector<const Metric*> metrics;
  // Appends the statistics that the request's metrics of this family read, and returns what scores them; or
  // null if there are none. The first that it appends counts every row once.
  std::unique_ptr<Scorer> (*make_scorer)(const ScoreRequest&, Statistics&);
};

// States list statistics in this order.
const std::vector<Family>& all_families();
std::vector<std::string_view> metric_names();
// Null if there is none of that name.
const Metric* find_metric(std::string_view name);

}  // namespace stratfold
