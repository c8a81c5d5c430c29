#include "assign/identified.hpp"

namespace stratfold {

void visit_identified(Table& table, const Strata& strata, Handle<IdentityColumn> key, bool missing_is_alone,
                      const std::function<void(std::span<const IdentifiedRow>)>& visit) {
  if (strata.rows() >> 32 != 0) {
    throw Error(table.name(), 0, "--key and --keep-together take fewer than 2^32 rows; split without them");
  }
  struct alignas(64) Worker {
    Strata::Classifier classifier;
    std::vector<IdentifiedRow> rows;
  };
  std::vector<Worker> workers;
  while (workers.size() < table.threads()) workers.push_back({{strata, table}});
  std::vector<std::uint64_t> left(strata.counts().begin(), strata.counts().end());
  Pass pass;
  pass.add = [&](std::size_t thread, const Rows& rows) {
    const std::span<const ClassIndex> classes = workers[thread].classifier.classify(rows);
    for (std::size_t row = 0; row < classes.size(); ++row) {
      if (classes[row] == no_class) continue;
      const Identity& identity = rows.column(key).identities()[row];
      const bool alone = missing_is_alone && identity.missing;
      workers[thread].rows.push_back(
          {alone ? rows.whole_row(rows.records().text(row)) : identity.digest, classes[row], alone});
    }
  };
  pass.end_chunk = [&](std::size_t thread, const ChunkEnd& end) {
    std::vector<IdentifiedRow>& rows = workers[thread].rows;
    end.in_order(Step::decide, [&] {
      for (const IdentifiedRow& row : rows) {
        if (left[row.label]-- == 0) throw_changed(table.name());
      }
      visit(rows);
    });
    rows.clear();
  };
  table.read(pass);
  if (std::any_of(left.begin(), left.end(), [](std::uint64_t rows) { return rows != 0; }))
    throw_changed(table.name());
}

}  // namespace stratfold
