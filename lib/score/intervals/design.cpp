#include "score/intervals/design.hpp"

#include <array>

namespace stratfold {
namespace {

bool is_for_one_class(const Metric& metric, const ScoreRequest& request) {
  // Beside --positive, an average governs only the metrics of labels.
  const bool is_averaged = request.average && metric.reads == Reads::label;
  return metric.per_class && (request.average == Average::none || (request.positive && !is_averaged));
}

UsageError lack_of_test(const Metric& metric, const Design& design) {
  if (!design.compares)
    return UsageError(concat(metric.name, " has no interval"), {"leave it out of -m", "drop --interval"});
  if (design.clustered) return UsageError(concat(metric.name, " has no test for clusters"), {"compare mae"});
  return UsageError(concat(metric.name, " has no test without folds"),
                    {"name the folds of a cross-validation with -f", "compare mae"});
}

}  // namespace

std::string_view name_of(Test test) {
  constexpr std::array<std::string_view, 7> names{"corrected-t", "wilson", "paired-t",       "clustered-t",
                                                  "jackknife",   "delong", "block-jackknife"};
  return names.at(static_cast<std::size_t>(test));
}

Test choose_test(const Metric& metric, const ScoreRequest& request) {
  const Design& design = request.design.value();
  if (design.compares && request.folding != Folding::pooled) return Test::corrected_t;
  if (!metric.test) throw lack_of_test(metric, design);
  if (request.weighted) return Test::block_jackknife;
  if (design.clustered) return metric.test == Test::paired_t ? Test::clustered_t : Test::block_jackknife;
  const bool one_class = is_for_one_class(metric, request);
  if (!design.compares && metric.is_share && (one_class || !metric.per_class)) return Test::wilson;
  return metric.test == Test::delong && !one_class ? Test::block_jackknife : *metric.test;
}

}  // namespace stratfold
