// The statistics that count rows, and their weight, by what was true and what was predicted.
#pragma once

#include "score/statistics/tallied.hpp"

namespace stratfold {

class RowCount {
 public:
  // `weights` is null if there are none.
  void add(const Number* weights, std::size_t row) {
    ++rows_;
    if (weights) Amount(weights[row]).add_to(weight_sum());
  }
  void add(std::uint64_t rows, const BigNumber& weight);
  void merge(const RowCount& other) { add(other.rows_, other.weight()); }

  std::uint64_t rows() const { return rows_; }
  BigNumber weight() const { return weight_ ? weight_->value() : BigNumber{}; }

 private:
  ExactSum& weight_sum() {
    if (!weight_) weight_ = std::make_unique<ExactSum>();
    return *weight_;
  }

  std::uint64_t rows_ = 0;
  std::unique_ptr<ExactSum> weight_;
};

class CountedRows : public Stored<RowCount> {
 public:
  CountedRows(std::string_view name, KeySchema schema, bool weighted)
      : Stored(name, std::move(schema), weighted ? 2 : 1) {}

  bool weighted() const { return value_count() == 2; }
  void encode(std::size_t cell, const Emit& emit) final;

 private:
  bool decode_cell(RowCount& cell, Fields values, StateValues& reader) final;
};

// Of the labels of a set: all, or ScoredRows::chosen_labels.
enum class LabelsCounted : std::uint8_t { all, chosen };

struct SetSizes {
  std::uint32_t actual = 0;
  std::uint32_t predicted = 0;
  std::uint32_t shared = 0;
};
SetSizes sizes_of_sets(const ScoredRows& batch, std::size_t row, LabelsCounted labels);

// By their segment alone.
std::unique_ptr<CountedRows> count_all();
// By the actual label, or by each label of the actual set. `name` is for states.
std::unique_ptr<CountedRows> count_actuals(std::string_view name);
// By the actual label and the prediction, which is a KeyField::predicted or a KeyField::verdict.
std::unique_ptr<CountedRows> count_pairs(KeyField prediction, bool weighted);
// By the sizes of the actual set, of the predicted set (NA if it is missing), and of what they share.
std::unique_ptr<CountedRows> count_set_sizes(LabelsCounted labels, bool weighted);
// For each label of either set: by the label as it is in each, or a missing value where it is not.
std::unique_ptr<CountedRows> count_set_members(bool weighted);

}  // namespace stratfold
