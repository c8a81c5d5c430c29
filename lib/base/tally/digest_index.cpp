#include "base/tally/digest_index.hpp"

#include "base/tally/interner.hpp"

namespace stratfold {

std::size_t DigestIndex::slot_of(const Digest& digest) const {
  const std::size_t mask = slots_.size() - 1;
  const std::uint32_t tag = tag_of(digest);
  for (std::size_t index = home_of(digest);; index = (index + 1) & mask) {
    const std::uint32_t slot = slots_[index];
    if (slot == 0 || ((slot & ~number_bits()) == tag && digests_[slot - tag - 1] == digest)) return index;
  }
}

std::optional<std::uint32_t> DigestIndex::find(const Digest& digest) const {
  const std::uint32_t slot = slots_[slot_of(digest)];
  return slot == 0 ? std::nullopt : std::optional((slot & number_bits()) - 1);
}

std::uint32_t DigestIndex::add(const Digest& digest) {
  std::uint32_t& slot = slots_[slot_of(digest)];
  if (slot != 0) return (slot & number_bits()) - 1;
  const std::uint32_t number = next_id(size());
  digests_.push_back(digest);
  slot = tag_of(digest) + number + 1;
  if (size() * 2 > slots_.size()) grow();
  return number;
}

void DigestIndex::grow() {
  slots_ = LargeVector<std::uint32_t>(slots_.size() * 2);
  for (std::uint32_t i = 0; i < size(); ++i) {
    prefetch(digests_[std::min<std::size_t>(i + 16, size() - 1)]);
    slots_[slot_of(digests_[i])] = tag_of(digests_[i]) + i + 1;
  }
}

LargeVector<Digest> DigestIndex::take_digests() {
  slots_ = LargeVector<std::uint32_t>();
  return std::move(digests_);
}

}  // namespace stratfold
