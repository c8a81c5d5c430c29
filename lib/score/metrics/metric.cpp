#include "score/metrics/metric.hpp"

#include "score/metrics/families.hpp"

namespace stratfold {

const std::vector<Family>& all_families() {
  static const std::vector families{error_family(),    median_family(),     label_family(),
                                    loss_family(),     rank_family(),       pearson_family(),
                                    spearman_family(), calibration_family()};
  return families;
}

std::vector<std::string_view> metric_names(std::optional<Reads> kind) {
  std::vector<std::string_view> names;
  for (const Family& family : all_families()) {
    for (const Metric* metric : family.metrics) {
      if (kind.value_or(metric->reads) == metric->reads) names.push_back(metric->name);
    }
  }
  return names;
}

const Metric* find_metric(std::string_view name) {
  for (const Family& family : all_families()) {
    for (const Metric* metric : family.metrics) {
      if (metric->name == name) return metric;
    }
  }
  return nullptr;
}

}  // namespace stratfold
