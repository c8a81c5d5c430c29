// Exact numbers in order, each with the number of rows that hold it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/exact/multiset.hpp"
#include "base/exact/ordinal.hpp"

namespace stratfold {

// Takes 16 bytes for each distinct value of up to 19 digits, 56 for a longer one, and at most as much again
// in slack.
class Histogram {
  static constexpr int rows_bits = 48;
  struct Entry;
  struct LongEntry;

 public:
  // A histogram holds fewer rows than this.
  static constexpr std::uint64_t max_rows = std::uint64_t{1} << rows_bits;

  // Visits the values in ascending order. The histogram must outlive it and not change.
  class Cursor {
   public:
    explicit Cursor(Histogram& histogram);
    bool done() const { return rows_ == 0; }
    const Ordinal& value() const { return value_; }
    std::uint64_t rows() const { return rows_; }
    void next();

   private:
    std::vector<std::span<const Entry>> runs_;  // what is left of each; none is empty
    std::span<const LongEntry> long_;
    Ordinal value_;
    std::uint64_t rows_ = 0;
  };

  void add(const Ordinal& value, std::uint64_t rows);
  void merge(Histogram&& other);
  // Sorts now, on the caller's thread, what the first Cursor would have to.
  void settle();
  std::uint64_t rows() const { return rows_; }

 private:
  struct Entry {
    Uint128 bits;  // the key, then the rows

    Uint128 key() const { return bits >> rows_bits; }
    std::uint64_t rows() const { return static_cast<std::uint64_t>(bits) % max_rows; }
    bool absorb(const Entry& equal) {
      bits += equal.rows();
      return true;
    }
    bool operator<(const Entry& other) const { return (bits | (max_rows - 1)) < other.bits; }
  };

  struct LongEntry {
    Ordinal value;
    std::uint64_t count = 0;

    Uint128 key() const { return value.key(); }
    std::uint64_t rows() const { return count; }
    bool absorb(const LongEntry& equal) {
      count += equal.count;
      return true;
    }
    bool operator<(const LongEntry& other) const { return value < other.value; }
  };

  // New entries join the first run. A merge takes large runs over as they are, since joining them would
  // for a moment need twice their memory.
  std::vector<Multiset<Entry>> runs_;
  Multiset<LongEntry> long_;
  std::uint64_t rows_ = 0;
};

// Walks several ascending cursors as one. A Cursor has done(), value() and next().
template <class Cursor>
class MergedCursors {
 public:
  MergedCursors() = default;
  // The cursors must outlive this, and stay where they are.
  explicit MergedCursors(std::vector<Cursor>& cursors) {
    for (Cursor& cursor : cursors) {
      if (!cursor.done()) heap_.push_back(&cursor);
    }
    std::ranges::make_heap(heap_, stands_later);
  }

  bool done() const { return heap_.empty(); }
  // Sets `least` to the least value left, calls take(cursor) for each cursor that stands at it, and moves
  // them on.
  template <class Take>
  void take_least(Ordinal& least, Take take) {
    least = heap_.front()->value();
    while (!heap_.empty() && heap_.front()->value() == least) {
      std::pop_heap(heap_.begin(), heap_.end(), stands_later);
      take(*heap_.back());
      heap_.back()->next();
      heap_.back()->done() ? heap_.pop_back() : std::push_heap(heap_.begin(), heap_.end(), stands_later);
    }
  }

 private:
  static bool stands_later(const Cursor* a, const Cursor* b) { return b->value() < a->value(); }

  std::vector<Cursor*> heap_;
};

}  // namespace stratfold
