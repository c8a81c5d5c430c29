// Short values in no order. For a median of many distinct values, that saves sorting them.
#pragma once

#include <cstdint>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/exact/ordinal.hpp"

namespace stratfold {

class UnsortedValues {
 public:
  // An Ordinal without a tail, in a form that sorts alike.
  using Key = std::pair<int, std::uint64_t>;

  void add(const Key& key) {
    if (size_++ % page_size == 0) pages_.emplace_back().reserve(page_size);
    pages_.back().push_back(key);
    if (const std::uint64_t hash = hash_of(key); hash >> (64 - sample_bits) == 0) sampled_.insert(hash);
  }
  // Whether a histogram would take much less memory. It is an estimate, on which no result depends.
  bool repeats() const { return size_ % page_size == 0 && size_ > sampled_.size() << (sample_bits + 1); }

  const std::vector<std::vector<Key>>& pages() const { return pages_; }

 private:
  static constexpr std::size_t page_size = 4096;
  static constexpr int sample_bits = 8;

  static std::uint64_t hash_of(const Key& key) {
    const std::uint64_t mixed = (key.second + static_cast<std::uint64_t>(key.first)) * 0x9e3779b97f4a7c15;
    return (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15;
  }

  std::vector<std::vector<Key>> pages_;
  std::size_t size_ = 0;
  std::unordered_set<std::uint64_t> sampled_;  // one in 2^sample_bits of the distinct values
};

}  // namespace stratfold
