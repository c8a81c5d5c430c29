#include "base/exact/sums.hpp"

#include <algorithm>
#include <string>

namespace stratfold {
namespace {

constexpr Int128 two_to_64 = Int128{1} << 64;

// Most sums of few places then fit in 64 bits.
Scaled without_last_zeros(Scaled value) {
  for (const int places : {8, 4, 2, 1}) {
    if (value.scale >= places && value.units % short_power(places) == 0)
      value = {value.units / short_power(places), value.scale - places};
  }
  return value;
}

}  // namespace

void ExactSum::add(const BigNumber& value) {
  if (const auto units = value.units.to_int64(); units && value.scale <= max_short_scale)
    return add_short(*units, value.scale);
  if (!rest_) rest_ = std::make_unique<BigNumber>();
  *rest_ = *rest_ + value;
}

// In halves of 18 digits and 19, whose products fit.
void ExactSum::add_long_product(const Scaled& a, const Scaled& b) {
  constexpr std::int64_t base = short_power(max_short_power);
  const Int128 a_high = a.units / base;
  const Int128 b_high = b.units / base;
  const Int128 a_low = a.units - a_high * base;
  const Int128 b_low = b.units - b_high * base;
  const int scale = a.scale + b.scale;
  add(a_low * b_low, scale);
  add(a_high * b_low + a_low * b_high, scale - max_short_power);
  add(a_high * b_high, scale - 2 * max_short_power);
}

void ExactSum::merge(const ExactSum& other) {
  for (unsigned i = 0; i < other.size_; ++i) {
    const int index = other.first_ + static_cast<int>(i);
    add_to(slot(index).low, other.slots_[i].low, index, false);
    add_to(slot(index).high, other.slots_[i].high, index, true);
  }
  if (other.rest_) add(*other.rest_);
}

BigNumber ExactSum::value() const {
  BigNumber total;
  for (unsigned i = 0; i < size_; ++i) {
    const auto [low, high] = slots_[i];
    const int scale = (first_ + static_cast<int>(i)) * slot_places;
    Int128 units = 0;
    if (high != static_cast<std::int64_t>(high) || __builtin_add_overflow(high * two_to_64, low, &units)) {
      total = total + to_big(Scaled{low, scale}) + to_big(Scaled{high, scale}) * to_big(Scaled{two_to_64});
    } else if (units != 0) {
      total = to_big(without_last_zeros({units, scale})) + total;
    }
  }
  return rest_ ? total + *rest_ : total;
}

void ExactSum::widen(int index) {
  if (size_ == 0) first_ = index;
  const int first = std::min(index, first_);
  const auto size = static_cast<unsigned>(std::max(index + 1, first_ + static_cast<int>(size_)) - first);
  auto slots = std::make_unique<Slot[]>(size);
  std::copy_n(slots_.get(), size_, slots.get() + (first_ - first));
  slots_ = std::move(slots);
  size_ = size;
  first_ = first;
}

// Makes up for the 2^128 that an overflow lost. That takes thousands of rows.
void ExactSum::note_wrap(bool upward, int index, bool high) {
  const BigNumber word = to_big(Scaled{two_to_64});
  const BigNumber lost = to_big(Scaled{upward ? two_to_64 : -two_to_64, index * slot_places}) * word;
  add(high ? lost * word : lost);
}

void ExactMax::add(const BigNumber& value) {
  if (value.units <= 0 || (rest_ && !(*rest_ < value))) return;
  rest_ = std::make_unique<BigNumber>(value);
  const std::string digits = value.units.to_string();
  add(Scaled{digits.front() - '0', value.scale + 1 - static_cast<int>(digits.size())});
}

void ExactMax::merge(const ExactMax& other) {
  add(other.most_);
  if (other.rest_) add(*other.rest_);
}

BigNumber ExactMax::value() const {
  const BigNumber most = to_big(most_);
  return rest_ && most < *rest_ ? *rest_ : most;
}

}  // namespace stratfold
