// The times of one group, by every reading that they allow, in about ten bytes each.
#pragma once

#include <array>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "split/calendar/stamp.hpp"

namespace stratfold {

// A chain of small blocks from an arena, which must outlive it. So nothing is copied as a group grows or as
// the threads' shares of it are merged, and nothing is freed group by group.
class PackedTimes {
 public:
  void add(const Stamp& stamp, std::pmr::memory_resource& arena);
  void prefetch() const { __builtin_prefetch(last_); }
  void merge(PackedTimes&& other);

  std::uint64_t rows() const { return rows_; }
  // Brings the start of a few groups into the cache. Their chains are followed in step, so the misses
  // overlap.
  static constexpr std::size_t most_fetched = 16;
  static void fetch(std::span<const PackedTimes> groups);
  // Replaces `times` with those of one reading.
  void unpack(Reading reading, std::vector<Time>& times) const;

 private:
  // A time is a byte that gives its reading and its size, and then as many bytes as it needs: 8 for a date
  // from 1678 to 2261.
  struct alignas(64) Block {
    Block* next = nullptr;
    std::uint8_t used = 0;
    std::array<char, 55> bytes{};
  };
  enum class Size : std::uint8_t { nanos_64, nanos_128, whole };

  void add(Reading reading, const Time& time, std::pmr::memory_resource& arena);
  template <class Value>
  void put(Reading reading, Size size, const Value& value, std::pmr::memory_resource& arena);
  void link(Block* first, Block* last);

  std::uint64_t rows_ = 0;
  Block* first_ = nullptr;
  Block* last_ = nullptr;
};

}  // namespace stratfold
