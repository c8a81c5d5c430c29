#include "score/statistics/weighted_values.hpp"

#include <algorithm>

namespace stratfold {

void WeightedValues::add(const Ordinal& value, const Number& weight) {
  if (weight.wide) return add(value, to_big(weight));
  add(value, BigNumber{weight.units, weight.scale});
}

void WeightedValues::add(const Ordinal& value, const BigNumber& weight) {
  const std::optional<std::int64_t> units = weight.units.to_int64();
  if (units == 0) return;
  if (units && value.tail.empty()) return entries_.add({value.lead, value.magnitude, weight.scale, *units});
  BigNumber& kept = long_[value];
  kept = kept + weight;
}

void WeightedValues::merge(WeightedValues&& other) {
  for (const auto& [value, weight] : other.long_) add(value, weight);
  entries_.merge(std::move(other.entries_));
  other = {};
}

BigNumber WeightedValues::total() const {
  ExactSum sum;
  int scale = 0;
  for (const Entry& entry : entries_.entries()) {
    sum.add(entry.units, entry.scale);
    scale = std::max(scale, entry.scale);
  }
  BigNumber all = sum.value() + BigNumber{0, scale};
  for (const auto& [value, weight] : long_) {
    all = all + weight;
    scale = std::max(scale, weight.scale);
  }
  scale = std::max(scale, all.scale);
  return {units_at(all, scale), scale};
}

WeightedValues::Cursor::Cursor(WeightedValues& values) : values_(&values), long_(values.long_.begin()) {
  values.settle();
  next();
}

void WeightedValues::Cursor::next() {
  const std::span<const Entry> entries = values_->entries_.entries();
  const bool has_entry = position_ < entries.size();
  if (has_entry) value_ = {entries[position_].magnitude, entries[position_].lead, {}};
  weight_ = {};
  if (long_ != values_->long_.end() && (!has_entry || long_->first <= value_)) {
    value_ = long_->first;
    weight_ = long_++->second;
  }
  for (; position_ < entries.size() && value_.tail.empty(); ++position_) {
    const Entry& entry = entries[position_];
    if (entry.magnitude != value_.magnitude || entry.lead != value_.lead) break;
    weight_ = weight_ + BigNumber{entry.units, entry.scale};
  }
}

}  // namespace stratfold
