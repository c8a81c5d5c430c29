#include "lint/notes.hpp"

#include <algorithm>

namespace stratfold {

void Occurrences::merge(const Occurrences& other) {
  if (other.count > 0 && (count == 0 || other.first < first)) {
    first = other.first;
    what = other.what;
  }
  count += other.count;
}

void Notes::merge(const Notes& other) {
  idle_rows += other.idle_rows;
  for (const auto& [mark, count] : other.missing) missing[mark] += count;
  skipped.merge(other.skipped);
  repeated_headers.merge(other.repeated_headers);
  decimal_marks.resize(std::max(decimal_marks.size(), other.decimal_marks.size()));
  for (std::size_t i = 0; i < other.decimal_marks.size(); ++i) {
    decimal_marks[i].point |= other.decimal_marks[i].point;
    decimal_marks[i].comma |= other.decimal_marks[i].comma;
    decimal_marks[i].other_than_three_places |= other.decimal_marks[i].other_than_three_places;
  }
}

void Notes::warn(const std::function<std::string(Place)>& locate, bool numbers_take_either_mark,
                 Observer& observer) const {
  if (repeated_headers.count > 0) {
    observer.warn(concat("skipped ", count_of(repeated_headers.count, "repeated header"), ", the first at ",
                         locate(repeated_headers.first)));
  }
  if (skipped.count > 0) {
    observer.warn(concat("skipped ", count_of(skipped.count, "bad row"), ", the first at ",
                         skipped.what.file.empty() ? locate(skipped.first)
                                                   : place(skipped.what.file, skipped.what.line),
                         ": ", skipped.what.problem),
                  skipped.what.cures);
  }
  const auto any_column = [&](auto test) {
    return numbers_take_either_mark && std::any_of(decimal_marks.begin(), decimal_marks.end(), test);
  };
  if (any_column([](const MarksSeen& seen) { return seen.point && seen.comma; })) {
    observer.warn("a number column has both points and commas, and both are read as decimal marks",
                  {pass("--decimal-comma", " if points group thousands")});
  } else if (any_column([](const MarksSeen& seen) { return seen.comma; }) &&
             any_column([](const MarksSeen& seen) { return seen.point && !seen.other_than_three_places; })) {
    observer.warn("beside decimal commas, a column has numbers such as 1.500, read as one and a half",
                  {pass("--decimal-comma", " if points group thousands")});
  }
}

}  // namespace stratfold
