#include "exact/sums.hpp"

#include <algorithm>

namespace stratfold {

Integer SumSlot::value() const {
  if (wraps == 0) return Integer::from_128(low);
  const Integer word = Integer::from_128(Int128{1} << 64);
  return word * word * wraps + Integer::from_128(low);
}

template <class Slot>
void ByScale<Slot>::add(const BigNumber& value) {
  if (!rest_) rest_ = std::make_unique<BigNumber>();
  *rest_ = Slot::combine(*rest_, value);
}

template <class Slot>
BigNumber ByScale<Slot>::value() const {
  BigNumber total = rest_ ? *rest_ : BigNumber{};
  for (unsigned i = 0; i < size_; ++i) {
    Integer units = slots_[i].value();
    if (units != 0) total = Slot::combine(total, {std::move(units), first_scale_ + static_cast<int>(i)});
  }
  return total;
}

// Returns the index of the new scale.
template <class Slot>
unsigned ByScale<Slot>::widen(int scale) {
  if (size_ == 0) first_scale_ = scale;
  const int first = std::min(scale, first_scale_);
  const auto size =
      static_cast<unsigned>(std::max(scale + 1, first_scale_ + static_cast<int>(size_)) - first);
  auto slots = std::make_unique<Slot[]>(size);
  std::copy_n(slots_.get(), size_, slots.get() + (first_scale_ - first));
  slots_ = std::move(slots);
  size_ = size;
  first_scale_ = first;
  return static_cast<unsigned>(scale - first);
}

template class ByScale<SumSlot>;
template class ByScale<MaxSlot>;

}  // namespace stratfold
