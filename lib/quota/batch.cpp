#include "quota/batch.hpp"

#include <map>

#include "base/text/ascii.hpp"
#include "base/text/unicode.hpp"

namespace stratfold {
namespace {

Summary<Integer> count_labels(BatchLines& lines, const Integer& records, bool has_ids,
                              const ListedLabels& labels, const MissingMarks& missing) {
  std::vector<Integer> counts(labels.labels().size());
  for (Integer index = 0; index < records; index += 1) {
    std::string_view label = lines.expect("record", index, records);
    if (has_ids && (take_word(label), label.empty())) {
      throw lines.error("the record has 1 field, but needs an id and a label", {"add the other"});
    }
    if (const std::optional<std::size_t> listed = labels.index_of(label)) {
      counts[*listed] += 1;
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

}  // namespace stratfold
