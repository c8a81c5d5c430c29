#include "quota/counts.hpp"

#include "table/rows/accumulate.hpp"

namespace stratfold {

Handle<NumberColumn> declare_row_counts(TableRequest& request, std::vector<ColumnRef> column) {
  return declare<NumberColumn>(request, {std::move(column), IfMissing::bad, "weight"},
                               NumberRule{[](const Number& weight) { return is_count(weight); },
                                          "is not a whole number from 0 up, as a weight must be",
                                          {"fix the row"}});
}

Summary<Integer> count_classes(Table& table, std::optional<Handle<NumberColumn>> weight_column) {
  if (!weight_column) return summarize(table, Tally<Integer>(count_rows(table)));
  return summarize(
      table, accumulate<Integer>(table, [&](const Rows& rows) {
        return [weights = rows.column(*weight_column).numbers()](Integer& count, std::size_t row) {
          const Number& weight = weights[row];
          count += weight.wide || weight.scale > 0 ? round(to_big(weight).fraction(), Rounding::down)
                                                   : weight.units;
        };
      }));
}

}  // namespace stratfold
