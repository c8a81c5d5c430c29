// The columns of predictions whose values are judged beside others of their row.
#pragma once

#include "score/statistics/error_sums.hpp"
#include "table/columns/label_sets.hpp"
#include "table/rows/rows.hpp"

namespace stratfold {

// The columns of --bounds: each model's low bound, and then its high one, which may not be lower.
class IntervalBound final : public NumberColumn {
 public:
  using NumberColumn::NumberColumn;

  void link(const Rows& /*rows*/, std::size_t index, const Column* previous) override {
    if (index % 2 == 1) low_ = static_cast<const IntervalBound*>(previous);
  }
  bool read(std::span<const Vector> fields, std::size_t rows) override {
    bool any_unusual = NumberColumn::read(fields, rows);
    for (std::size_t row = 0; low_ && !any_unusual && row < rows; ++row) any_unusual = is_crossed(row);
    return any_unusual;
  }
  bool is_unusual(std::size_t row) const override { return !has_number(row) || is_crossed(row); }
  Verdict verdict(std::size_t row) const override {
    return is_crossed(row) ? Verdict::bad : NumberColumn::verdict(row);
  }
  Diagnostic fault(std::size_t row) const override {
    if (!is_crossed(row)) return NumberColumn::fault(row);
    return {concat("the low bound ", quote(low_->value(row)), " is above the high bound ", quote(value(row))),
            {"give --bounds the low column first, or sort each row's two bounds"}};
  }

 private:
  bool is_crossed(std::size_t row) const {
    return low_ && has_number(row) && low_->has_number(row) &&
           !is_at_most(low_->numbers()[row], numbers()[row]);
  }

  const IntervalBound* low_ = nullptr;  // of a high bound
};

// A prediction of --multi-hot, which may be missing where its label is masked.
class HotPrediction final : public NumberColumn {
 public:
  HotPrediction(const ValueOptions& values, const ColumnUse& use, NumberRule rule, Handle<HotLabels> actuals)
      : NumberColumn(values, use, std::move(rule)), actuals_use_(actuals) {}

  void link(const Rows& rows, std::size_t index, const Column* /*previous*/) override {
    actuals_ = &rows.column(actuals_use_);
    index_ = index;
  }
  Verdict verdict(std::size_t row) const override {
    const Verdict own = NumberColumn::verdict(row);
    const bool is_excused =
        own == Verdict::missing && actuals_->is_masked(row, index_ % actuals_->labels().size());
    return is_excused ? Verdict::good : own;
  }

 private:
  Handle<HotLabels> actuals_use_;
  const HotLabels* actuals_ = nullptr;
  std::size_t index_ = 0;  // among the columns of all the models
};

}  // namespace stratfold
