#include "batch/formats.hpp"

#include <map>

#include "batch/lines.hpp"
#include "diag/number_fault.hpp"
#include "text/ascii.hpp"
#include "text/unicode.hpp"

namespace stratfold {
namespace {

constexpr std::string_view record_count = "the number of records";
constexpr std::string_view query_count = "the number of queries";

Summary<Integer> count_labels(BatchLines& lines, const Integer& records, bool has_ids, const LabelSet& labels,
                              const MissingMarks& missing) {
  std::vector<Integer> counts(labels.labels().size());
  for (Integer index = 0; index < records; index += 1) {
    std::string_view label = lines.expect("record", index, records);
    if (has_ids && (take_word(label), label.empty())) {
      throw lines.error("the record has 1 field, but needs an id and a label", {"add the other"});
    }
    if (const std::string* listed = labels.find(label)) {
      counts[static_cast<std::size_t>(listed - labels.labels().data())] += 1;
    } else if (!missing.in_text_column(label)) {
      if (!is_utf8(label))
        throw lines.error(concat("the label ", quote(label), " is not UTF-8"),
                          {"convert the input with iconv"});
      const bool like_count = !has_ids && is_digits(label);
      throw lines.error(
          labels.describe_foreign(label),
          like_count ? Cures{concat("if it is the number of queries, add the missing records (there are ",
                                    index, " of ", records, ')')}
                     : Cures{"fix it", "pass --labels or --na"});
    }
  }
  std::map<std::string, Integer> cells;
  for (std::size_t i = 0; i < counts.size(); ++i) cells[make_key({labels.labels()[i]})] = counts[i];
  return {Tally<Integer>(std::move(cells)), KeyShape{1, false}, {}, 0, lines.name()};
}

// The result may point to `storage`.
Number read_number(const BatchLines& lines, std::string_view field, std::string_view text, Decimal& storage) {
  const NumberFault fault = parse_decimal(text, DecimalMark::point, storage);
  if (fault == NumberFault::none) return to_number(storage);
  if (fault != NumberFault::syntax)
    throw Error(lines.name(), lines.line(), concat("the ", field, ' ', describe_number_fault(text, fault)));
  throw lines.error(concat("the ", field, ' ', quote(text), " is not a number"),
                    field == "actual"
                        ? Cures{"write it as 12 or 12.5", "list it in --na"}
                        : Cures{"write it as 12 or 12.5, since only the actual may be missing"});
}

}  // namespace

Summary<Integer> read_percent_batch(const BatchInput& input, QuotaRequest& request, Observer& observer) {
  BatchLines lines(input.path, "-p PERCENT", observer);
  if (!request.labels)
    request.labels.emplace(std::vector<std::string>{"cancelled", "delayed", "delivered"}, Spelling());
  const Integer records = lines.counts({record_count}).front();
  Summary<Integer> summary =
      count_labels(lines, records, false, *request.labels, input.missing.value_or(MissingMarks({"NA"})));
  const Integer queries =
      lines.counts({query_count}, concat("check the number of records, declared as ", records)).front();
  for (Integer index = 0; index < queries; index += 1) {
    const std::string_view text = lines.expect("query", index, queries);
    const std::optional<Fraction> share = parse_share(text);
    if (!share || *share < Fraction{0} || *share > Fraction{1}) {
      throw lines.error(concat(quote(text), " is not a percentage from 0 to 100"),
                        {"write one such number a line"});
    }
    request.queries.push_back({{*share}, lines.line()});
  }
  lines.expect_end("queries", queries);
  return summary;
}

Summary<Integer> read_count_batch(const BatchInput& input, QuotaRequest& request, Observer& observer) {
  BatchLines lines(input.path, "-m SIZE", observer);
  if (!request.labels)
    request.labels.emplace(std::vector<std::string>{"сливочное", "фруктовое", "шоколадное"}, Spelling());
  const std::vector<Integer> counts = lines.counts({record_count, "the hold-out's size"});
  request.queries.push_back({{{counts[1]}, false}, lines.line()});
  Summary<Integer> summary =
      count_labels(lines, counts[0], true, *request.labels, input.missing.value_or(MissingMarks({"-"})));
  lines.expect_end("records", counts[0]);
  return summary;
}

Summary<ErrorSums> read_mae_batch(const BatchInput& input, ScoreRequest& request, Observer& observer) {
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
  return {Tally<ErrorSums>(std::move(cells)), KeyShape{1, true}, {}, 0, lines.name()};
}

}  // namespace stratfold
