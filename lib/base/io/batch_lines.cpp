#include "base/io/batch_lines.hpp"

#include "base/exact/number.hpp"
#include "base/text/ascii.hpp"

namespace stratfold {

BatchLines::BatchLines(const std::string& path, std::string_view table_flag, Observer& observer)
    : file_(path), source_(file_, {}), table_flag_(table_flag) {
  file_.watch(observer);
}

std::optional<std::string_view> BatchLines::next() {
  while (const auto line = source_.read_line()) {
    if (trim(*line).empty()) continue;
    ++filled_lines_;
    return trim(*line);
  }
  return std::nullopt;
}

std::string_view BatchLines::expect(std::string_view item, const Integer& index, const Integer& count) {
  if (const auto line = next()) return *line;
  throw error(
      concat("the input ends before ", item, ' ', index + 1, " of ", printable(count.to_string(), 40)),
      {"add what is missing", "correct the count"});
}

std::vector<Integer> BatchLines::counts(const std::vector<std::string_view>& names, std::string_view cure) {
  std::string wanted;
  for (const std::string_view name : names) wanted += concat(wanted.empty() ? "" : " and ", name);
  const std::optional<std::string_view> line = next();
  if (!line)
    throw error(concat("the input ends before ", wanted),
                {concat(cure.empty() ? "check that it is complete" : cure)});
  const std::vector<std::string_view> words = words_of(*line);
  std::vector<Integer> counts;
  for (const std::string_view word : words) {
    if (const auto count = parse_whole(word)) counts.push_back(*count);
  }
  if (words.size() == names.size() && counts.size() == names.size()) return counts;
  Diagnostic what{concat("expected ", wanted, ", but found ", quote(*line)), {concat(cure)}};
  if (!cure.empty()) throw error(what.problem, what.cures);
  what.cures = {concat("pass ", table_flag_, " to read a table"), concat("start with ", wanted)};
  throw Error(what.at(name(), this->line()));
}

void BatchLines::expect_end(std::string_view items, const Integer& count) {
  if (const auto line = next()) {
    throw error(concat("there are more ", items, " than the ", count, " declared: ", quote(*line)),
                {"remove the rest", "correct the count"});
  }
}

Error BatchLines::error(std::string problem, Cures cures) const {
  if (filled_lines_ == 1 || filled_lines_ == 2)
    cures = {cures.front(), concat("pass ", table_flag_, " to read a table")};
  return {name(), std::max<std::uint64_t>(line(), 1), std::move(problem), std::move(cures)};
}

std::string_view take_word(std::string_view& text) {
  const auto length =
      static_cast<std::size_t>(std::find_if(text.begin(), text.end(), is_blank) - text.begin());
  const std::string_view word = text.substr(0, length);
  text = trim(text.substr(length));
  return word;
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) words.push_back(take_word(text));
  return words;
}

}  // namespace stratfold
