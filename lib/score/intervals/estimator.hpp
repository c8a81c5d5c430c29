// An estimator is the statistic behind a test: what it keeps of the rows gives a standard error. A model's
// own statistics cannot, since they know neither how its rows vary nor on which it agrees with the base.
#pragma once

#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "base/tally/interner.hpp"
#include "score/intervals/interval.hpp"
#include "score/metrics/classes.hpp"

namespace stratfold {

// Under Classes::none for a figure of the whole; under --average none, one for each class.
using ErrorsByClass = std::map<ClassId, StandardError>;

// Its segments are not divided into blocks. Where its batches have a base, it is for the difference from
// that.
class Estimator : public Statistic {
 public:
  struct Query {
    const Metric& metric;
    Test test;
    std::string_view segment;  // the key of one that has rows
    const Classes& classes;
    const Classes* base_classes;  // null if there is no base
  };

  using Statistic::Statistic;

  // For a sealed estimator, and a figure that is defined.
  virtual ErrorsByClass errors(const Query& query) = 0;
  // Likewise. Nothing unless each model's figure is a share: a mean of values that are all 0 or 1.
  virtual std::optional<ZeroOneCounts> count_ones(const Query& /*query*/) { return std::nullopt; }
};

// For a metric that has a row_loss: tango, paired_t and clustered_t. With weights it only counts ones.
std::unique_ptr<Estimator> estimate_from_losses(const Metric& metric, const ScoreRequest& request);
// For all the metrics of labels or sets: tango, clustered_t and jackknife.
std::unique_ptr<Estimator> estimate_from_labels(const ScoreRequest& request);
// For delong.
std::unique_ptr<Estimator> estimate_from_ranks(const ScoreRequest& request);

// Finds a cluster's entry in the list that a cell keeps, while one thread fills the cells.
class ClusterFinder {
 public:
  // An Entry can be made from its cluster.
  template <class Entry>
  Entry& find(std::uint32_t cell, const Digest& cluster, std::vector<Entry>& entries) {
    return entries[places_.find(cluster.low + cell, cluster.high, [&] {
      entries.push_back({cluster});
      return next_id(entries.size() - 1);
    })];
  }

 private:
  Interner places_;
};

}  // namespace stratfold
