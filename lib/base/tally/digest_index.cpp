#include "base/tally/digest_index.hpp"

#include "base/tally/interner.hpp"

namespace stratfold {

std::size_t DigestIndex::slot_of(const Digest& digest) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t index = home_of(digest);
  while (slots_[index] != 0 && digests_[slots_[index] - 1] != digest) index = (index + 1) & mask;
  return index;
}

std::optional<std::uint32_t> DigestIndex::find(const Digest& digest) const {
  const std::uint32_t slot = slots_[slot_of(digest)];
  return slot == 0 ? std::nullopt : std::optional(slot - 1);
}

std::uint32_t DigestIndex::add(const Digest& digest) {
  std::uint32_t& slot = slots_[slot_of(digest)];
  if (slot != 0) return slot - 1;
  const std::uint32_t number = next_id(size());
  digests_.push_back(digest);
  slot = number + 1;
  if (size() * 2 > slots_.size()) {
    slots_ = LargeVector<std::uint32_t>(slots_.size() * 2);
    for (std::uint32_t i = 0; i <= number; ++i) slots_[slot_of(digests_[i])] = i + 1;
  }
  return number;
}

std::vector<Digest> DigestIndex::take_digests() {
  slots_ = LargeVector<std::uint32_t>();
  return std::move(digests_);
}

}  // namespace stratfold
