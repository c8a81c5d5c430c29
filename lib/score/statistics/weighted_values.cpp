#include "score/statistics/weighted_values.hpp"

#include <algorithm>
#include <tuple>

namespace stratfold {

void WeightedValues::add(const Ordinal& value, const Number& weight) {
  if (weight.wide) return add(value, to_big(weight));
  add(value, BigNumber{weight.units, weight.scale});
}

void WeightedValues::add(const Ordinal& value, const BigNumber& weight) {
  const std::optional<std::int64_t> units = weight.units.to_int64();
  if (units == 0) return;
  if (units && value.tail.empty()) return push({value.lead, value.magnitude, weight.scale, *units});
  BigNumber& kept = long_[value];
  kept = kept + weight;
}

void WeightedValues::push(const Entry& entry) {
  if (entries_.size() == entries_.capacity() && entries_.size() >= 64) {
    settle();
    if (entries_.size() * 2 > entries_.capacity()) entries_.reserve(2 * entries_.capacity());
  }
  entries_.push_back(entry);
}

void WeightedValues::merge(WeightedValues&& other) {
  for (const auto& [value, weight] : other.long_) add(value, weight);
  settle();
  other.settle();
  entries_.reserve(entries_.size() + other.entries_.size());
  entries_.insert(entries_.end(), other.entries_.begin(), other.entries_.end());
  other = {};
  settle();
}

// Entries of one value stay apart if their weights differ in scale, or would overflow.
void WeightedValues::settle() {
  if (sorted_ == entries_.size()) return;
  const auto before = [](const Entry& a, const Entry& b) {
    return std::tie(a.magnitude, a.lead, a.scale) < std::tie(b.magnitude, b.lead, b.scale);
  };
  const auto middle = entries_.begin() + static_cast<std::ptrdiff_t>(sorted_);
  if (!std::is_sorted(middle, entries_.end(), before)) std::sort(middle, entries_.end(), before);
  std::inplace_merge(entries_.begin(), middle, entries_.end(), before);
  sorted_ = 1;
  for (std::size_t i = 1; i < entries_.size(); ++i) {
    Entry& last = entries_[sorted_ - 1];
    std::int64_t units = 0;
    if (before(last, entries_[i]) || __builtin_add_overflow(last.units, entries_[i].units, &units)) {
      entries_[sorted_++] = entries_[i];
    } else {
      last.units = units;
    }
  }
  entries_.resize(sorted_);
}

BigNumber WeightedValues::total() const {
  ExactSum sum;
  int scale = 0;
  for (const Entry& entry : entries_) {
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
  const std::vector<Entry>& entries = values_->entries_;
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
