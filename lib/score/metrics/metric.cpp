#include "score/metrics/metric.hpp"

#include <algorithm>
#include <array>

#include "base/text/ascii.hpp"
#include "score/metrics/families.hpp"

namespace stratfold {
namespace {

struct Synonyms {
  std::string_view advice;
  std::string_view names;  // between blanks
};

constexpr std::array synonyms{
    Synonyms{"recall", "sensitivity sens tpr true-positive-rate hit-rate"},
    Synonyms{"recall, which is 1 minus that", "fnr false-negative-rate miss-rate"},
    Synonyms{"specificity", "spec tnr true-negative-rate selectivity"},
    Synonyms{"specificity, which is 1 minus that", "fpr false-positive-rate fall-out"},
    Synonyms{"precision", "ppv positive-predictive-value"},
    Synonyms{"precision, which is 1 minus that", "fdr false-discovery-rate"},
    Synonyms{"npv", "negative-predictive-value"},
    Synonyms{"f1", "f1-score f-score f-measure dice"},
    Synonyms{"accuracy", "acc exact-match"},
    Synonyms{"mcc", "matthews matthews-corrcoef phi"},
    Synonyms{"kappa", "cohen-kappa"},
    Synonyms{"quadratic-kappa", "qwk"},
    Synonyms{"auc", "roc-auc auc-roc auroc roc c-statistic"},
    Synonyms{"average-precision", "ap auprc aupr pr-auc auc-pr"},
    Synonyms{"log-loss", "cross-entropy nll"},
    Synonyms{"pinball", "quantile-loss"},
    Synonyms{"positives", "support events"},
    Synonyms{"coverage", "picp"},
    Synonyms{"width", "mpiw"},
};

}  // namespace

const std::vector<Family>& all_families() {
  static const std::vector families{error_family(),    median_family(),      label_family(),
                                    loss_family(),     rank_family(),        pearson_family(),
                                    spearman_family(), calibration_family(), positives_family()};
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

std::optional<std::string> advise_on_synonym(std::string_view name) {
  std::string plain = lower_ascii(name);
  std::ranges::replace(plain, '_', '-');
  for (const auto& [advice, names] : synonyms) {
    if (std::ranges::count(split_at(names, ' '), plain) > 0) return concat("use ", advice);
  }
  return std::nullopt;
}

}  // namespace stratfold
