#include "score/gather.hpp"

#include "rows/accumulate.hpp"

namespace stratfold {

std::vector<ColumnUse> score_uses(const ScoreColumns& columns, Family family) {
  std::vector<ColumnUse> uses;
  if (!columns.groups.empty()) uses.push_back({Role::group, columns.groups});
  if (!columns.fold.empty()) uses.push_back({Role::fold, columns.fold});
  uses.push_back({Role::actual, {columns.actual}, family == Family::regression});
  uses.push_back({Role::predicted, {columns.predicted}, family != Family::classification});
  return uses;
}

Summary<ErrorSums> gather_errors(Table& table, Terms terms) {
  // With the terms a constant, the loop for MAE alone has nothing else in it.
  const auto gather = [&](auto wanted) {
    return summarize(table, accumulate<ErrorSums>(table, [wanted](const Rows& rows) {
                       return [wanted, actual = rows.numbers(0), predicted = rows.numbers(1)](
                                  ErrorSums& sums, std::size_t row) {
                         sums.add(predicted[row], actual[row], wanted);
                       };
                     }));
  };
  constexpr std::integral_constant<Terms, terms_of(Term::absolute_error)> mae_only;
  return terms == mae_only ? gather(mae_only) : gather(terms);
}

Summary<Integer> gather_confusion(Table& table) {
  return summarize(table, Tally<Integer>(count_rows(table)));
}

Summary<Histogram> gather_scores(Table& table) {
  return summarize(table, accumulate<Histogram>(table, bind_histogram));
}

}  // namespace stratfold
