// Passes that see the rows in the order of the input, and what identifies a row to a method.
#pragma once

#include <functional>
#include <span>

#include "split/methods/strata.hpp"
#include "table/rows/workers.hpp"

namespace stratfold {

// Each thread has a batch from make(). add(batch, rows) fills it with what it needs of a chunk, and
// take(batch) is called in the order of the input, and must leave it empty.
template <class Make, class Add, class Take>
void read_in_order(Table& table, Make make, Add add, Take take) {
  Workers<decltype(make())> batches(table, make);
  Pass pass;
  pass.add = [&](std::size_t thread, const Rows& rows) { add(batches[thread], rows); };
  pass.end_chunk = [&](std::size_t thread, const ChunkEnd& end) {
    end.in_order(Step::decide, [&] { take(batches[thread]); });
  };
  table.read(pass);
}

struct IdentifiedRow {
  Digest digest;
  std::uint32_t label;
  bool missing;  // every column of its key is
  bool alone;    // its key is missing, and the digest is of the whole row
};

enum class MissingKey : std::uint8_t { like_any_other, stands_alone };

// For a sound row of the batch.
inline IdentifiedRow identify(const Rows& rows, std::size_t row, const Identity& key, MissingKey missing,
                              std::uint32_t label = 0) {
  const bool alone = key.missing && missing == MissingKey::stands_alone;
  return {alone ? rows.whole_row(row) : key.digest, label, key.missing, alone};
}

// Reads the table again, and shows the class and the identity of exactly the rows that the strata counted.
// Throws Error if they number 2^32 or more.
void visit_identified(Table& table, const Strata& strata, Handle<IdentityColumn> key, MissingKey missing,
                      const std::function<void(std::span<const IdentifiedRow>)>& visit);

}  // namespace stratfold
