#include "score/input/batch.hpp"

#include <map>

#include "base/diag/number_fault.hpp"
#include "score/statistics/errors.hpp"

namespace stratfold {
namespace {

// The result may point to `storage`.
Number read_number(const BatchLines& lines, std::string_view field, std::string_view text, Decimal& storage) {
  const NumberFault fault = parse_decimal(text, DecimalMark::point, storage);
  if (fault == NumberFault::none) return to_number(storage);
  if (fault != NumberFault::syntax) {
    const Diagnostic why = diagnose_number(text, fault);
    throw Error(lines.name(), lines.line(), concat("the ", field, ' ', why.problem), {why.cures.front()});
  }
  throw lines.error(concat("the ", field, ' ', quote(text), " is not a number"),
                    field == "actual"
                        ? Cures{"write it as 12 or 12.5", "list it in --na"}
                        : Cures{"write it as 12 or 12.5, since only the actual may be missing"});
}

}  // namespace

Scores read_mae_batch(const BatchInput& input, ScoreRequest& request, Observer& observer) {
  BatchLines lines(input.path, "--pred and --actual", observer);
  const MissingMarks missing = input.missing.value_or(MissingMarks({"NA"}));
  const std::vector<Integer> counts = lines.counts({record_count, query_count});
  std::map<std::string, ErrorSums> cells;
  Decimal predicted_storage;
  Decimal actual_storage;
  for (Integer index = 0; index < counts[0]; index += 1) {
    const std::vector<std::string_view> words = words_of(lines.expect("record", index, counts[0]));
    if (words.size() != 5) {
      throw lines.error(
          concat("record ", index + 1, " of ", counts[0], " has ", count_of(words.size(), "field"),
                 ", not 5 (name, group, fold, prediction, actual)"),
          {"fix it", "correct the count if there are too few records"});
    }
    const Number predicted = read_number(lines, "prediction", words[3], predicted_storage);
    if (missing.in_text_column(words[4])) continue;
    const Number actual = read_number(lines, "actual", words[4], actual_storage);
    if (missing.equal_to(actual)) continue;
    cells[make_key({std::string(words[1]), std::string(words[2])})].add(predicted, actual,
                                                                        terms_of(Term::absolute_error));
  }

  request.batch = true;
  std::vector<GroupQuery>& queries = request.queries.emplace();
  while (counts[1] > queries.size()) {
    for (const std::string_view group : words_of(lines.expect("query", queries.size(), counts[1]))) {
      queries.push_back({std::string(group), lines.line()});
    }
  }
  if (counts[1] < queries.size()) {
    throw lines.error(concat("there are ", queries.size(), " queries, not the ", counts[1], " declared"),
                      {"correct that count", "the other if this line is a record too many"});
  }
  lines.expect_end("queries", counts[1]);

  Scores scores;
  dynamic_cast<Errors&>(*scores.models.emplace_back(request).statistics().front())
      .assign(Tally<ErrorSums>(std::move(cells)));
  scores.shape = {1, true};
  scores.source = lines.name();
  return scores;
}

}  // namespace stratfold
