#include "split/methods/identified.hpp"

#include <algorithm>

namespace stratfold {

void visit_identified(Table& table, const Strata& strata, Handle<IdentityColumn> key, MissingKey missing,
                      const std::function<void(std::span<const IdentifiedRow>)>& visit) {
  if (strata.rows() >> 32 != 0) {
    throw Error(table.name(), 0, "--key and --keep-together take fewer than 2^32 rows",
                {pass("--stable", ", which meets sizes and classes only on average")});
  }
  struct ChunkTags {
    Tagger classify;
    std::vector<Tag> classes = {};
    std::vector<IdentifiedRow> rows = {};
  };
  std::vector<std::uint64_t> left(strata.counts().begin(), strata.counts().end());
  read_in_order(
      table, [&] { return ChunkTags{strata.tagger()}; },
      [&](ChunkTags& batch, const Rows& rows) {
        batch.classes.resize(rows.size());
        batch.classify(rows, batch.classes);
        const Identity* const keys = rows.column(key).identities();
        for (std::size_t row = 0; row < rows.size(); ++row) {
          if (const Tag label = batch.classes[row]; label != no_tag)
            batch.rows.push_back(identify(rows, row, keys[row], missing, static_cast<std::uint32_t>(label)));
        }
      },
      [&](ChunkTags& batch) {
        for (const IdentifiedRow& row : batch.rows) {
          if (left[row.label]-- == 0) throw_changed(table.name());
        }
        visit(batch.rows);
        batch.rows.clear();
      });
  if (std::ranges::any_of(left, [](std::uint64_t rows) { return rows != 0; })) throw_changed(table.name());
}

}  // namespace stratfold
