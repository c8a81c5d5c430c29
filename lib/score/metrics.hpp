// Every metric, as a small function of its family's totals.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "exact/figure.hpp"
#include "stats/error_sums.hpp"

namespace stratfold {

// One class against the rest.
struct ClassTotals {
  Integer actual;
  Integer predicted;
  Integer correct;
};

struct ConfusionTotals {
  std::vector<ClassTotals> classes;
  Integer rows;
  Integer correct;
};

struct RankTotals {
  Integer positives;
  Integer negatives;
  Integer doubled_wins;  // over all pairs: 2 where the positive scores higher, 1 for a tie
};

enum class Family : std::uint8_t { regression, classification, ranking };

struct Metric {
  using OfErrors = Figure (*)(const ErrorSums&);
  using OfConfusion = Figure (*)(const ConfusionTotals&);
  using OfClass = Figure (*)(const ClassTotals&);  // needs an average, or a positive class
  using OfRanks = Figure (*)(const RankTotals&);

  std::string_view name;
  std::variant<OfErrors, OfConfusion, OfClass, OfRanks> compute;  // is given at least one row
  std::string_view undefined_when = {};
  Terms terms = 0;  // that compute reads; these are in stored states, so an existing metric's may not change
  bool rational = true;

  Family family() const;
  bool per_class() const { return std::holds_alternative<OfClass>(compute); }
};

std::span<const Metric> all_metrics();
// Null if there is none of that name.
const Metric* find_metric(std::string_view name);

}  // namespace stratfold
