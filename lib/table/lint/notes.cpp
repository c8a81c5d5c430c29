#include "table/lint/notes.hpp"

#include <algorithm>

namespace stratfold {
namespace {

void warn_of_sets(const Notes& notes, const std::function<std::string(Place)>& locate, Observer& observer) {
  if (notes.written_lists.count > 0) {
    observer.warn(concat("the brackets and quotes of sets such as ", notes.written_lists.what.problem,
                         " are read as part of the labels"),
                  {"save the sets without them", "as arrays in JSON Lines"});
  }
  if (notes.repeated_labels.count > 0) {
    observer.warn(
        concat("the label ", notes.repeated_labels.what.problem, " repeats in the row at ",
               locate(notes.repeated_labels.first), ", but a set has it once, so positions are lost"),
        {"use --multi-hot for lists of 0 and 1", "give each item of a sequence its own row"});
  }
  const auto with_arrays = std::ranges::count_if(notes.sets, &SetsSeen::arrays);
  for (const auto& [arrays, divided] : notes.sets) {
    if (divided.count == 0 || with_arrays == arrays) continue;
    return observer.warn(concat("the text ", divided.what.problem, " for the row at ", locate(divided.first),
                                " is divided into labels, but the elements of the arrays beside it are not"),
                         {"give --multi a separator that is in no label if it is one label"});
  }
}

}  // namespace

void Occurrences::merge(const Occurrences& other) {
  if (other.count > 0 && (count == 0 || other.first < first)) {
    first = other.first;
    what = other.what;
  }
  count += other.count;
}

void Notes::reject(Diagnostic what, Place place, std::string_view record, bool skip) {
  if (skip) return skipped.merge({1, place, std::move(what)});
  what.cures.push_back(pass("--skip-bad", " to leave such rows out of the result"));
  throw RowError(place, std::move(what), record);
}

void Notes::merge(const Notes& other) {
  idle_rows += other.idle_rows;
  for (const auto& [mark, count] : other.missing) missing[mark] += count;
  skipped.merge(other.skipped);
  repeated_headers.merge(other.repeated_headers);
  written_lists.merge(other.written_lists);
  repeated_labels.merge(other.repeated_labels);
  sets.resize(std::max(sets.size(), other.sets.size()));
  for (std::size_t i = 0; i < other.sets.size(); ++i) {
    sets[i].arrays |= other.sets[i].arrays;
    sets[i].divided_texts.merge(other.sets[i].divided_texts);
  }
  absent_keys.resize(std::max(absent_keys.size(), other.absent_keys.size()));
  for (std::size_t i = 0; i < other.absent_keys.size(); ++i) absent_keys[i] += other.absent_keys[i];
  decimal_marks.resize(std::max(decimal_marks.size(), other.decimal_marks.size()));
  points.resize(std::max(points.size(), other.points.size()));
  for (std::size_t i = 0; i < other.points.size(); ++i) points[i].merge(other.points[i]);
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
  warn_of_sets(*this, locate, observer);
  if (!numbers_take_either_mark) return;
  const auto warn_of_column = [&](auto test, std::string_view problem) {
    const auto column =
        static_cast<std::size_t>(std::ranges::find_if(decimal_marks, test) - decimal_marks.begin());
    if (column == decimal_marks.size()) return false;
    const bool has_example = column < points.size() && points[column].count > 0;
    observer.warn(concat(problem, has_example ? concat(", as in ", points[column].what.problem, " at ",
                                                       locate(points[column].first))
                                              : ""),
                  {pass("--decimal-comma", " if points group thousands")});
    return true;
  };
  if (!warn_of_column([](const MarksSeen& seen) { return seen.point && seen.comma; },
                      "a column has decimal commas, and its points are read as decimal marks too") &&
      std::ranges::any_of(decimal_marks, &MarksSeen::comma)) {
    warn_of_column(
        [](const MarksSeen& seen) { return seen.point && !seen.other_than_three_places; },
        "beside a column with decimal commas, points before three digits are read as decimal marks");
  }
}

}  // namespace stratfold
