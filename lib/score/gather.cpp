#include "score/gather.hpp"

#include "rows/accumulate.hpp"

namespace stratfold {

std::vector<ColumnUse> score_uses(const ScoreColumns& columns, Family family) {
  TableRequest request;
  if (!columns.groups.empty()) declare<TextColumn>(request, {.columns = columns.groups, .in_key = true});
  if (!columns.fold.empty())
    declare<TextColumn>(request, {.columns = columns.fold, .if_missing = IfMissing::keep, .in_key = true});
  const ColumnUse actual{
      .columns = {columns.actual}, .if_missing = IfMissing::unknown, .in_key = true, .listed = true};
  const ColumnUse predicted{.columns = {columns.predicted},
                            .if_missing = IfMissing::bad,
                            .noun = "prediction",
                            .in_key = true,
                            .listed = true};
  const auto add = [&](const ColumnUse& use, bool number) {
    return number ? declare<NumberColumn>(request, use).use : declare<TextColumn>(request, use).use;
  };
  add(actual, family == Family::regression);
  add(predicted, family != Family::classification);
  return request.uses;
}

Summary<ErrorSums> gather_errors(Table& table, Terms terms) {
  // With the terms a constant, the loop for MAE alone has nothing else in it.
  const auto gather = [&](auto wanted) {
    return summarize(
        table,
        accumulate<ErrorSums>(table, [wanted, last = table.request().uses.size() - 1](const Rows& rows) {
          return [wanted, actual = rows.column(Handle<NumberColumn>{last - 1}).numbers(),
                  predicted = rows.column(Handle<NumberColumn>{last}).numbers()](
                     ErrorSums& sums, std::size_t row) { sums.add(predicted[row], actual[row], wanted); };
        }));
  };
  constexpr std::integral_constant<Terms, terms_of(Term::absolute_error)> mae_only;
  return terms == mae_only ? gather(mae_only) : gather(terms);
}

Summary<Integer> gather_confusion(Table& table) {
  return summarize(table, Tally<Integer>(count_rows(table)));
}

Summary<Histogram> gather_scores(Table& table) {
  return summarize(table, accumulate<Histogram>(table, bind_histogram({table.request().uses.size() - 1})));
}

}  // namespace stratfold
