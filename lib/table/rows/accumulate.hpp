// The commonest fold: every thread adds rows to its own cells, and the cells are merged by key.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "base/exact/histogram.hpp"
#include "base/tally/tally.hpp"
#include "table/rows/workers.hpp"

namespace stratfold {

template <class Cell, class AddRow>
void add_rows(std::span<Cell> cells, std::span<const std::uint32_t> ids, const AddRow& add_row) {
  for (std::size_t row = 0; row < ids.size(); ++row) add_row(cells[ids[row]], row);
}

struct CountRow {
  void operator()(std::uint64_t& count, std::size_t /*row*/) const { ++count; }
};

// Among few keys, a row would wait for the last one's count to be stored. So neighbours count in other lanes.
inline void add_rows(std::span<std::uint64_t> counts, std::span<const std::uint32_t> ids,
                     CountRow count_row) {
  constexpr std::size_t lanes = 8;
  std::array<std::array<std::uint32_t, lanes>, 16> by_lane{};
  if (counts.size() > by_lane.size()) return add_rows<std::uint64_t, CountRow>(counts, ids, count_row);
  for (std::size_t row = 0; row < ids.size(); ++row) ++by_lane[ids[row]][row % lanes];
  for (std::size_t id = 0; id < counts.size(); ++id)
    counts[id] += std::reduce(by_lane[id].begin(), by_lane[id].end());
}

// One thread's cells, by the ids of its keys.
template <class Cell, class Bind>
class CellWorker {
 public:
  explicit CellWorker(const Bind& bind) : bind_(bind) {}

  void add(const Rows& rows) {
    cells_.resize(rows.keys().size());
    seen_.resize(rows.keys().size());
    Cell* const cells = cells_.data();
    std::uint8_t* const seen = seen_.data();
    const std::uint32_t* const ids = rows.keys().ids();
    const auto add_row = bind_(rows);
    const std::size_t size = rows.size();
    // A cell that adds to memory of its own can have that fetched for a whole batch at once.
    if constexpr (requires { cells->prefetch(); }) {
      for (std::size_t row = 0; row < size; ++row) cells[ids[row]].prefetch();
    }
    if (rows.all_full()) {
      add_rows(std::span(cells_), std::span(ids, size), add_row);
      // All keys below first_unseen are seen already. Writing to the first in their place spares a cache
      // miss.
      const std::size_t first_unseen = first_unseen_;
      if (first_unseen == seen_.size()) return;
      for (const std::uint32_t id : std::span(ids, size)) seen[id & -std::uint32_t{id >= first_unseen}] = 1;
      while (first_unseen_ < seen_.size() && seen[first_unseen_]) ++first_unseen_;
      return;
    }
    for (std::size_t row = 0; row < size; ++row) {
      const RowStatus status = rows.status(row);
      const std::uint32_t id = ids[row];
      if (status == RowStatus::full) add_row(cells[id], row);
      if (status == RowStatus::full || status == RowStatus::unknown) seen[id] = 1;
    }
  }

  void finish(const Rows& rows) {
    const KeyCoder& coder = rows.keys();
    LargeVector<Cell> cells = std::move(cells_);
    StringList keys;
    keys.reserve(cells.size(), coder.bytes());
    std::string key;
    for (std::uint32_t id = 0; id < cells.size(); ++id) {
      if (!seen_[id]) continue;
      if (keys.size() != id) cells[keys.size()] = std::move(cells[id]);
      key.clear();
      coder.append_key(id, key);
      keys.push_back(key);
    }
    tally = Tally<Cell>(keys, std::span(cells));
  }

  void merge(CellWorker&& other) { tally.merge(std::move(other.tally)); }

  Tally<Cell> tally;  // once finished

 private:
  const Bind& bind_;
  LargeVector<Cell> cells_;
  std::vector<std::uint8_t> seen_;  // keys also come from rows that take no part
  std::size_t first_unseen_ = 0;
};

// `bind(rows)` returns, for one batch, a function add(cell, row). A key with only unknown rows gets an empty
// cell. `beside` is more work for the same pass.
template <class Cell, class Bind>
Tally<Cell> accumulate(Table& table, Bind bind, const Pass& beside = {}) {
  return std::move(fold_rows(
                       table, [&] { return CellWorker<Cell, Bind>(bind); }, beside)
                       ->tally);
}

// What a report or a shard's state is made of, once `tally` has been accumulated from the table.
template <class Cell>
Summary<Cell> summarize(const Table& table, Tally<Cell> tally) {
  Summary<Cell> summary{std::move(tally), std::nullopt, table.notes().missing, table.notes().skipped.count,
                        table.name()};
  if (table.layout()) {
    const Spelling& spelling = table.values().spelling;
    summary.shape = {table.key_fields(IfMissing::unlabelled) + table.key_fields(IfMissing::never),
                     table.key_fields(IfMissing::keep) > 0, spelling.is_loose() && spelling.decimal_comma};
  }
  return summary;
}

inline CountRow bind_count(const Rows& /*rows*/) {
  return {};
}

inline auto bind_histogram(Handle<NumberColumn> column) {
  return [column](const Rows& rows) {
    return [numbers = rows.column(column).numbers()](Histogram& histogram, std::size_t row) {
      histogram.add(Ordinal::of(numbers[row]), 1);
    };
  };
}

inline Tally<std::uint64_t> count_rows(Table& table) {
  return accumulate<std::uint64_t>(table, bind_count);
}

}  // namespace stratfold
