#include "holdout/counts.hpp"

#include "rows/accumulate.hpp"

namespace stratfold {

Summary<Integer> count_classes(Table& table) {
  const std::vector<ColumnUse>& uses = table.request().uses;
  if (std::none_of(uses.begin(), uses.end(), [](const ColumnUse& use) { return use.role == Role::weight; })) {
    return summarize(table, Tally<Integer>(count_rows(table)));
  }
  return summarize(table, accumulate<Integer>(table, [](const Rows& rows) {
                     return [weights = rows.numbers(0)](Integer& count, std::size_t row) {
                       const Number& weight = weights[row];
                       count += weight.wide || weight.scale > 0
                                    ? round(to_big(weight).fraction(), Rounding::down)
                                    : weight.units;
                     };
                   }));
}

}  // namespace stratfold
