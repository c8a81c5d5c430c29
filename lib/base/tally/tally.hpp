// The result of every summary: one accumulator for each key.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/exact/integer.hpp"
#include "base/tally/keys.hpp"

namespace stratfold {

inline void merge_into(std::uint64_t& count, std::uint64_t&& other) {
  count += other;
}
inline void merge_into(Integer& count, Integer&& other) {
  count += other;
}
template <class Cell>
void merge_into(Cell& cell, Cell&& other) {
  cell.merge(std::forward<Cell>(other));
}

// The rows that a cell has taken in. A count is its own.
template <class Cell>
Integer known_rows(const Cell& cell) {
  if constexpr (requires { cell.rows(); }) {
    return cell.rows();
  } else {
    return cell;
  }
}

// Keys are distinct and in byte order. A Cell is a count, or has merge(Cell&&); merging is exact, so the
// order of threads, files and shards cannot change a tally.
template <class Cell>
class Tally {
 public:
  Tally() = default;

  // From keys in any order; the cells of equal keys are merged.
  Tally(const StringList& keys, std::vector<Cell> cells) : Tally(keys, std::span(cells)) {}
  // The same, moving from the cells.
  Tally(const StringList& keys, std::span<Cell> cells) {
    reserve(keys.size(), keys.bytes());
    const std::vector<std::uint32_t> order = keys.order();
    for (std::size_t n = 0; n < order.size(); ++n) {
      if (n + 32 < order.size()) {
        keys.prefetch_place(order[n + 32]);
        keys.prefetch_text(order[n + 16]);
        __builtin_prefetch(&cells[order[n + 16]]);
      }
      // Not append(), which would stall on comparing a key that it has just written.
      if (n > 0 && keys[order[n]] == keys[order[n - 1]]) {
        merge_into(cells_.back(), std::move(cells[order[n]]));
      } else {
        keys_.push_back(keys[order[n]]);
        cells_.push_back(std::move(cells[order[n]]));
      }
    }
  }

  explicit Tally(std::map<std::string, Cell> cells) {
    for (auto& [key, cell] : cells) append(key, std::move(cell));
  }

  // The same keys with each cell converted.
  template <class Other>
  explicit Tally(Tally<Other>&& other)
      : keys_(std::move(other.keys_)), cells_(other.cells_.begin(), other.cells_.end()) {}

  std::size_t size() const { return cells_.size(); }
  bool empty() const { return cells_.empty(); }
  const StringList& keys() const { return keys_; }
  const std::vector<Cell>& cells() const { return cells_; }
  std::vector<Cell>& cells() { return cells_; }

  // Of each cell.
  std::vector<Integer> rows() const {
    std::vector<Integer> all;
    all.reserve(size());
    for (const Cell& cell : cells_) all.push_back(known_rows(cell));
    return all;
  }

  // The key must not come before the last one.
  void append(std::string_view key, Cell&& cell) {
    if (!empty() && keys_.back() == key) return merge_into(cells_.back(), std::move(cell));
    keys_.push_back(key);
    cells_.push_back(std::move(cell));
  }

  void merge(Tally&& other) {
    if (empty()) {
      *this = std::move(other);
      return;
    }
    if (other.empty()) return;
    Tally both;
    both.reserve(size() + other.size(), keys_.bytes() + other.keys_.bytes());
    for (std::size_t i = 0, j = 0; i < size() || j < other.size();) {
      const int order = i == size() ? 1 : j == other.size() ? -1 : keys_[i].compare(other.keys_[j]);
      both.keys_.push_back(order <= 0 ? keys_[i] : other.keys_[j]);
      both.cells_.push_back(std::move(order <= 0 ? cells_[i++] : other.cells_[j++]));
      if (order == 0) merge_into(both.cells_.back(), std::move(other.cells_[j++]));
    }
    *this = std::move(both);
    other = {};
  }

  // Gives each cell the key rename(key), merging those that meet.
  template <class Rename>
  void rekey(Rename rename) {
    StringList keys;
    for (std::size_t i = 0; i < size(); ++i) keys.push_back(rename(keys_[i]));
    *this = Tally(keys, std::move(cells_));
  }

 private:
  template <class Other>
  friend class Tally;

  void reserve(std::size_t count, std::size_t bytes) {
    keys_.reserve(count, bytes);
    cells_.reserve(count);
  }

  StringList keys_;
  std::vector<Cell> cells_;
};

// Merges in a balanced tree.
template <class Cell>
Tally<Cell> merge_all(std::vector<Tally<Cell>> tallies) {
  for (std::size_t step = 1; step < tallies.size(); step *= 2) {
    for (std::size_t i = 0; i + step < tallies.size(); i += 2 * step)
      tallies[i].merge(std::move(tallies[i + step]));
  }
  return tallies.empty() ? Tally<Cell>() : std::move(tallies.front());
}

}  // namespace stratfold
