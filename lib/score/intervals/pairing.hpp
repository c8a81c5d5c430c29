// A pairing is what a test keeps of two models' rows side by side. Their own statistics cannot tell which
// rows they agree on, and that is what the standard error of their difference depends on.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "base/tally/tally.hpp"
#include "score/intervals/design.hpp"
#include "score/intervals/standard_error.hpp"
#include "score/metrics/classes.hpp"

namespace stratfold {

// One batch. A unit is a group of the report or, where there are bundles, a bundle's rows in that group. Its
// ids are dense, and one thread's own.
struct PairedRows {
  const ScoredRows& base;
  const ScoredRows& model;
  const std::uint32_t* units;  // of the known rows
  std::size_t unit_count;
};

// What one thread's ids stand for. A unit's key has two fields, for its group and its bundle.
struct PairedNames {
  const IdNames& base;
  const IdNames& model;
  const StringList& units;
};

// One row of the report, in which both figures are defined.
struct Contest {
  const Metric& metric;
  Test test;
  std::string_view group;  // the first field of its units' keys, and a separator
  const Classes& base;
  const Classes& model;
};

class Pairing {
 public:
  virtual ~Pairing() = default;

  // It is filled by one thread's batches, and then sealed.
  virtual void add(const PairedRows& rows) = 0;
  virtual void seal(const PairedNames& names) = 0;
  // The rest is for a sealed one. `other` must have been made in the same way.
  virtual void merge(Pairing& other) = 0;
  virtual StandardError error(const Contest& contest) = 0;
};

// For a metric that has a row_loss, under Test::paired_t or Test::clustered_t.
std::unique_ptr<Pairing> pair_losses(const Metric& metric, Test test, const ScoreRequest& request);
// For all the metrics of labels or sets.
std::unique_ptr<Pairing> pair_labels(const ScoreRequest& request);
// For Test::delong.
std::unique_ptr<Pairing> pair_scores(const ScoreRequest& request);

// The sorted keys that start with a contest's group.
struct KeyRange {
  KeyRange(const StringList& keys, std::string_view prefix);

  std::size_t begin = 0;
  std::size_t end = 0;
};

// A pairing with a cell for each unit.
template <class Cell>
class UnitPairing : public Pairing {
 public:
  void seal(const PairedNames& names) final {
    open_.resize(names.units.size());
    sealed_ = Tally<Cell>(names.units, std::exchange(open_, {}));
  }
  void merge(Pairing& other) final { sealed_.merge(std::move(static_cast<UnitPairing&>(other).sealed_)); }

 protected:
  // By unit.
  Cell* open_cells(const PairedRows& rows) {
    open_.resize(rows.unit_count);
    return open_.data();
  }
  std::span<Cell> cells_of(const Contest& contest) {
    const KeyRange range(sealed_.keys(), contest.group);
    return std::span(sealed_.cells()).subspan(range.begin, range.end - range.begin);
  }

 private:
  std::vector<Cell> open_;
  Tally<Cell> sealed_;
};

}  // namespace stratfold
