// The statistics that keep every distinct value, for the metrics that depend on order.
#pragma once

#include "base/exact/histogram.hpp"
#include "score/statistics/tallied.hpp"
#include "score/statistics/unsorted_values.hpp"
#include "score/statistics/weighted_values.hpp"

namespace stratfold {

// The values of some rows: counted, or else weighted.
class Distribution {
 public:
  // `weights` is null if there are none.
  void add(const Ordinal& value, const Number* weights, std::size_t row) {
    if (!weights) return counted_.add(value, 1);
    ++extra().rows;
    extra_->is_weighted = true;
    extra_->weighted.add(value, weights[row]);
  }
  void add(const Ordinal& value, std::uint64_t rows, const std::optional<BigNumber>& weight);
  // One row without a weight, which may be left unsorted.
  void add_lazily(const Ordinal& value);
  void merge(Distribution&& other);
  void settle();

  std::uint64_t rows() const { return counted_.rows() + (extra_ ? extra_->rows : 0); }
  // The rows, if there are no weights.
  BigNumber weight() const { return is_weighted() ? extra_->weighted.total() : BigNumber{rows()}; }

 private:
  friend class Ascending;
  friend struct Pool;

  // What is not in the histogram.
  struct Extra {
    std::uint64_t rows = 0;
    bool is_weighted = false;
    bool repeats = false;  // so no more is left unsorted
    WeightedValues weighted;
    std::vector<UnsortedValues> unsorted;
  };

  Extra& extra() {
    if (!extra_) extra_ = std::make_unique<Extra>();
    return *extra_;
  }
  bool is_weighted() const { return extra_ && extra_->is_weighted; }
  void sort_the_rest();

  Histogram counted_;
  std::unique_ptr<Extra> extra_;
};

// Some distributions, taken as one.
struct Pool {
  void add(Distribution& member) {
    members.push_back(&member);
    rows += member.rows();
    weight = weight + member.weight();
  }

  // For each rank, the least value up to which lie so many units of `weight`. The ranks are in order, from 1
  // to all the units. It is quickest for ranks near the middle.
  std::pair<Ordinal, Ordinal> values_at(const Integer& low_rank, const Integer& high_rank) const;

  std::vector<Distribution*> members;
  std::uint64_t rows = 0;
  BigNumber weight;  // no member's has a greater scale

 private:
  std::optional<std::pair<Ordinal, Ordinal>> values_by_window(const Integer& low_rank,
                                                              const Integer& high_rank) const;
};

// Visits the distinct values of some distributions, all counted or all weighted, in ascending order.
class Ascending {
 public:
  // Weights come as units of 10^-scale, so no distribution's weight() may have a greater scale.
  Ascending(std::span<Distribution* const> distributions, int scale);

  bool done() const { return value_ == nullptr; }
  const Ordinal& value() const { return *value_; }
  const Integer& weight() const { return weight_; }
  void next() {
    if (counted_.size() != 1) return next_of_many();
    Histogram::Cursor& only = counted_.front();
    if (value_) only.next();
    value_ = only.done() ? nullptr : &only.value();
    weight_ = only.rows();
  }

 private:
  void next_of_many();

  // Only the counted cursors or the weighted ones are in use.
  std::vector<Histogram::Cursor> counted_;
  std::vector<WeightedValues::Cursor> weighted_;
  MergedCursors<Histogram::Cursor> merged_counted_;
  MergedCursors<WeightedValues::Cursor> merged_weighted_;
  int scale_;
  Ordinal least_;
  const Ordinal* value_ = nullptr;
  Integer weight_;
};

class Distributions : public Stored<Distribution> {
 public:
  Distributions(std::string_view name, KeySchema schema, bool weighted)
      : Stored(name, std::move(schema), weighted ? 3 : 2) {}

  void seal(const IdNames& names) final;
  void encode(std::size_t cell, const Emit& emit) final;

 private:
  bool weighted() const { return value_count() == 3; }
  bool decode_cell(Distribution& cell, Fields values, StateValues& reader) final;
};

// Of the absolute errors.
std::unique_ptr<Distributions> distribute_errors(bool weighted);
// Of one column of scores, by the actual label.
std::unique_ptr<Distributions> distribute_scores(bool weighted);
// Of each class's column of scores, or only of one: by the column, from 1, and then 1 for the rows of its
// class and 0 for the others.
std::unique_ptr<Distributions> distribute_probabilities(std::optional<std::size_t> only_column,
                                                        bool weighted);

}  // namespace stratfold
