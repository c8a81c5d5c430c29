// Counts the rows of each class in each part, in memory that does not grow with classes times parts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "quota/plan.hpp"

namespace stratfold {

// A class with many rows has a counter for every part. A class with few can occupy only a few parts, so
// it has a small hash table instead. Either way it takes at most 6 bytes a row and 20 more.
class BundleTally {
 public:
  // totals[c] is the number of rows of class c; its counts must never add up to more.
  BundleTally(std::span<const std::uint32_t> totals, std::size_t parts);

  std::uint32_t total(std::uint32_t label) const { return classes_[label].total; }

  std::uint32_t count(std::uint32_t label, std::uint16_t part) const {
    const Class& entry = classes_[label];
    if (is_dense(entry)) return slots_[entry.first + part];
    return slots_[entry.first + find(entry, part)] & count_mask;
  }

  // Hints that start to load what a lookup needs: first the class, and once that is there, the count.
  [[gnu::always_inline]] void prefetch(std::uint32_t label) const { __builtin_prefetch(&classes_[label]); }
  [[gnu::always_inline]] void prefetch(std::uint32_t label, std::uint16_t part) const {
    const Class& entry = classes_[label];
    __builtin_prefetch(&slots_[entry.first + (is_dense(entry) ? part : home(entry, part))]);
  }

  bool outgrows_cache() const { return slots_.size() > std::size_t{1} << 18; }

  void add(std::uint32_t label, std::uint16_t part, std::uint32_t rows);

  // The part must hold that many rows of the class.
  void remove(std::uint32_t label, std::uint16_t part, std::uint32_t rows);

  // The counts of the first so many classes.
  Plan plan(std::size_t classes) const;

 private:
  struct Class {
    std::size_t first;  // the class owns slots_[first] up to slots_[first + width]
    std::uint32_t width;
    std::uint32_t total;
  };

  // A hashed slot is 0 when free, else a part above a count. The count fits because a class is hashed
  // only when it has fewer rows than there are parts.
  static constexpr unsigned count_bits = 16;
  static constexpr std::uint32_t count_mask = (1U << count_bits) - 1;

  bool is_dense(const Class& entry) const { return entry.width == parts_; }

  static std::uint32_t home(const Class& entry, std::uint32_t part) {
    return static_cast<std::uint32_t>(std::uint64_t{part * 0x9e3779b9U} * entry.width >> 32);
  }

  static std::uint32_t after(const Class& entry, std::uint32_t slot) {
    return slot + 1 == entry.width ? 0 : slot + 1;
  }

  // The part's slot, or the free one where it would go. There are more slots than rows, so one is free.
  std::uint32_t find(const Class& entry, std::uint32_t part) const {
    for (std::uint32_t slot = home(entry, part);; slot = after(entry, slot)) {
      const std::uint32_t held = slots_[entry.first + slot];
      if (held == 0 || held >> count_bits == part) return slot;
    }
  }

  void release(const Class& entry, std::uint32_t hole);

  std::size_t parts_;
  std::vector<Class> classes_;
  std::vector<std::uint32_t> slots_;
};

}  // namespace stratfold
