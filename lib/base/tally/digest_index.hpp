// Numbers digests in the order they are first seen, in 24 to 32 bytes each.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/exact/large_vector.hpp"
#include "base/tally/hash.hpp"

namespace stratfold {

class DigestIndex {
 public:
  // The digest's number, which is the old size() if it is new.
  std::uint32_t add(const Digest& digest);
  std::optional<std::uint32_t> find(const Digest& digest) const;
  [[gnu::always_inline]] void prefetch(const Digest& digest) const {
    __builtin_prefetch(&slots_[home_of(digest)]);
  }

  std::size_t size() const { return digests_.size(); }
  // Leaves the index unusable.
  LargeVector<Digest> take_digests();

 private:
  // The copies of a repeated key have consecutive digests, which must not get consecutive slots.
  static std::uint64_t hash_of(const Digest& digest) {
    return std::rotl(digest.low * 0x9e3779b97f4a7c15, 32) ^ digest.high;
  }
  std::size_t home_of(const Digest& digest) const { return hash_of(digest) & (slots_.size() - 1); }
  std::uint32_t number_bits() const { return static_cast<std::uint32_t>(slots_.size() - 1); }
  std::uint32_t tag_of(const Digest& digest) const {
    return static_cast<std::uint32_t>(hash_of(digest) >> 32) & ~number_bits();
  }
  void grow();
  std::size_t slot_of(const Digest& digest) const;

  LargeVector<Digest> digests_;
  // 0, or 1 + a number. The bits above it are of the digest's hash, and spare most looks at other digests.
  LargeVector<std::uint32_t> slots_ = LargeVector<std::uint32_t>(64);
};

}  // namespace stratfold
