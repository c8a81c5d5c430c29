// The parallel fold: every thread adds rows to its own cells, and the cells are merged by key.
#pragma once

#include <cstdint>
#include <vector>

#include "base/exact/histogram.hpp"
#include "base/tally/tally.hpp"
#include "table/rows/table.hpp"

namespace stratfold {

// `bind(rows)` returns, for one batch, a function add(cell, row). A key with only unknown rows gets an empty
// cell. `beside` is more work for the same pass.
template <class Cell, class Bind>
Tally<Cell> accumulate(Table& table, Bind bind, const Pass& beside = {}) {
  struct alignas(64) Cells {
    LargeVector<Cell> cells;
    std::vector<std::uint8_t> seen;  // keys also come from rows that take no part
    std::size_t first_unseen = 0;
  };
  std::vector<Cells> by_thread(table.threads());
  std::vector<Tally<Cell>> tallies(table.threads());
  Pass pass = beside;
  pass.add = [&](std::size_t thread, const Rows& rows) {
    if (beside.add) beside.add(thread, rows);
    by_thread[thread].cells.resize(rows.keys().size());
    by_thread[thread].seen.resize(rows.keys().size());
    Cell* const cells = by_thread[thread].cells.data();
    std::uint8_t* const seen = by_thread[thread].seen.data();
    const std::uint32_t* const ids = rows.keys().ids();
    const auto add = bind(rows);
    const std::size_t size = rows.size();
    if (rows.all_full()) {
      // Marking the first key in place of any that is seen already spares a cache miss.
      std::size_t first_unseen = by_thread[thread].first_unseen;
      for (std::size_t row = 0; row < size; ++row) {
        const std::uint32_t id = ids[row];
        add(cells[id], row);
        seen[id & -std::uint32_t{id >= first_unseen}] = 1;
      }
      while (first_unseen < rows.keys().size() && seen[first_unseen]) ++first_unseen;
      by_thread[thread].first_unseen = first_unseen;
      return;
    }
    for (std::size_t row = 0; row < size; ++row) {
      const Use use = rows.use(row);
      const std::uint32_t id = ids[row];
      if (use == Use::full) add(cells[id], row);
      if (use == Use::full || use == Use::unknown) seen[id] = 1;
    }
  };
  pass.finish = [&](std::size_t thread, const Rows& rows) {
    if (beside.finish) beside.finish(thread, rows);
    const KeyCoder& coder = rows.keys();
    auto [cells, seen, first_unseen] = std::move(by_thread[thread]);
    StringList keys;
    keys.reserve(cells.size(), coder.bytes());
    std::string key;
    for (std::uint32_t id = 0; id < cells.size(); ++id) {
      if (!seen[id]) continue;
      if (keys.size() != id) cells[keys.size()] = std::move(cells[id]);
      key.clear();
      coder.append_key(id, key);
      keys.push_back(key);
    }
    tallies[thread] = Tally<Cell>(keys, std::span(cells));
  };
  table.read(pass);
  return merge_all(std::move(tallies));
}

// What a report or a shard's state is made of, once `tally` has been accumulated from the table.
template <class Cell>
Summary<Cell> summarize(const Table& table, Tally<Cell> tally) {
  Summary<Cell> summary{std::move(tally), std::nullopt, table.notes().missing, table.notes().skipped.count,
                        table.name()};
  if (table.layout()) {
    const Spelling& spelling = table.request().spelling;
    summary.shape = {table.key_fields(IfMissing::unlabelled) + table.key_fields(IfMissing::never),
                     table.key_fields(IfMissing::keep) > 0, spelling.loose && spelling.decimal_comma};
  }
  return summary;
}

inline auto bind_count(const Rows& /*rows*/) {
  return [](std::uint64_t& count, std::size_t /*row*/) { ++count; };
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
