#include "score/intervals/design.hpp"

#include <algorithm>
#include <array>

namespace stratfold {
namespace {

// Whether two models' shares are of the same rows.
bool has_common_denominator(const Metric& metric) {
  return metric.counted != Counted::predicted && metric.counted != Counted::not_predicted;
}

// The sum, over the rows, of the share of the rows that are of another class. With one class it is the rows.
Fraction rows_across_classes(std::uint64_t rows, const std::vector<std::uint64_t>& sizes) {
  Integer alike;
  for (const std::uint64_t size : sizes) alike += Integer(size) * size;
  const Integer pairs = Integer(rows) * rows;
  return alike == pairs ? Fraction{rows} : Fraction{pairs - alike, rows};
}

UsageError lack_of_test(const Metric& metric, const Design& design) {
  if (!design.compares) {
    const char* const cause = design.clustered ? " with clusters" : " with weights";
    return UsageError(concat(metric.name, " has no interval", metric.test ? cause : ""),
                      {"leave it out of -m", "drop --interval"});
  }
  if (design.clustered) return UsageError(concat(metric.name, " has no test for clusters"), {"compare mae"});
  return UsageError(concat(metric.name, " has no test without folds"),
                    {"name the folds of a cross-validation with -f", "compare mae"});
}

}  // namespace

std::string_view name_of(Test test) {
  constexpr std::array<std::string_view, 9> names{"corrected-t", "wilson",          "tango",
                                                  "paired-t",    "clustered-t",     "jackknife",
                                                  "delong",      "block-jackknife", "order-statistics"};
  return names.at(static_cast<std::size_t>(test));
}

bool is_for_one_class(const Metric& metric, const ScoreRequest& request) {
  // Beside --positive, an average governs only the metrics of labels.
  const bool is_averaged = request.average && metric.reads == Reads::label;
  return metric.per_class && (request.average == Average::none || (request.positive && !is_averaged));
}

Test choose_test(const Metric& metric, const ScoreRequest& request) {
  const Design& design = request.design.value();
  if (metric.is_count && design.compares)
    throw UsageError(concat(metric.name, " is the same for every model"),
                     {"leave it out of -m", "count them with fold-score"});
  if (metric.is_count) return Test::none;
  if (design.compares && request.folding != Folding::pooled) return Test::corrected_t;
  const bool is_plain = !design.compares && !design.clustered && !request.weighted;
  if (!metric.test || (metric.test == Test::order_statistics && !is_plain))
    throw lack_of_test(metric, design);
  if (request.weighted) return Test::block_jackknife;
  if (design.clustered) return metric.test == Test::paired_t ? Test::clustered_t : Test::block_jackknife;
  const bool one_class = is_for_one_class(metric, request);
  if (metric.is_share && (one_class || !metric.per_class)) {
    if (!design.compares) return Test::wilson;
    if (has_common_denominator(metric)) return Test::tango;
  }
  return metric.test == Test::delong && !one_class ? Test::block_jackknife : *metric.test;
}

Fraction counted_rows(const Metric& metric, const ScoreRequest& request, std::uint64_t rows,
                      const RowsByClass& classes, std::optional<ClassId> only,
                      const std::vector<ClassId>& chosen) {
  if (only) {
    const auto found = classes.find(*only);
    const auto [actual, predicted, masked] = found == classes.end() ? ClassRows() : found->second;
    rows -= masked;
    switch (metric.counted) {
      case Counted::actual:
        return {actual};
      case Counted::not_actual:
        return {rows - actual};
      case Counted::predicted:
        return {predicted};
      case Counted::not_predicted:
        return {rows - predicted};
      default:
        return rows_across_classes(rows, {actual, rows - actual});
    }
  }
  if (metric.per_class && !chosen.empty()) {
    std::uint64_t actual = 0;
    for (const auto& [id, own] : classes) actual += std::ranges::binary_search(chosen, id) ? own.actual : 0;
    return {actual};
  }
  const bool weighs_classes_alike =
      metric.per_class ? !request.has_sets() && request.average.value_or(Average::macro) == Average::macro
                       : metric.counted == Counted::across_classes;
  if (!weighs_classes_alike) return {rows};
  std::vector<std::uint64_t> sizes;
  for (const auto& [id, own] : classes) sizes.push_back(own.actual);
  return rows_across_classes(rows, sizes);
}

}  // namespace stratfold
