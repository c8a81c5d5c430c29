#include "table/lint/notes.hpp"

#include <algorithm>

namespace stratfold {
namespace {

void doubt_sets_in(const std::map<std::size_t, ColumnNotes>& columns, const Notes::Locate& locate,
                   Observer& observer) {
  const auto with_arrays =
      std::ranges::count_if(columns, [](const auto& entry) { return entry.second.has_arrays; });
  for (const auto& entry : columns) {
    const ColumnNotes& column = entry.second;
    const auto doubt = [&](const Occurrences& odd, std::string_view before, std::string_view after,
                           Cures cures) {
      if (odd.count * 10 <= column.odd_sets_forgiven_among) return;
      observer.doubt(Doubt::kind,
                     locate({concat(before, odd.what.problem, after), std::move(cures)}, odd.first));
    };
    doubt(column.written_lists, "the brackets and quotes of ", " would be read as part of the labels",
          {"use --multi list"});
    doubt(column.repeated_labels, "the label ",
          " repeats in this row, but a set has it once, so positions are lost",
          {"use --multi-hot for lists of 0 and 1", "give each item of a sequence its own row"});
    if (with_arrays > column.has_arrays) {
      doubt(column.divided_texts, "the text ",
            " is divided into labels, but the elements of the arrays beside it are not",
            {"give --multi a separator that is in no label if it is one label"});
    }
  }
}

void doubt_decimal_marks(const std::map<std::size_t, ColumnNotes>& columns, const Notes::Locate& locate,
                         Observer& observer) {
  const bool any_comma =
      std::ranges::any_of(columns, [](const auto& entry) { return entry.second.marks.comma; });
  const auto doubt = [&](auto test, std::string_view problem) {
    for (const auto& [index, column] : columns) {
      if (column.points.count == 0 || !test(column.marks)) continue;
      observer.doubt(Doubt::decimal, locate({concat("the point of ", column.points.what.problem,
                                                    " is read as a decimal mark, ", problem),
                                             {pass("--decimal-comma", " if points group thousands")}},
                                            column.points.first));
    }
  };
  doubt([](const MarksSeen& marks) { return marks.comma; }, "though its column has decimal commas");
  doubt([&](const MarksSeen& marks) { return any_comma && !marks.other_than_three_places; },
        "though another column has decimal commas");
  doubt([](const MarksSeen& marks) { return marks.below_thousand && !marks.unlike_thousands; },
        "though all the column's numbers look like whole ones with their thousands grouped");
}

}  // namespace

void Occurrences::merge(const Occurrences& other) {
  if (other.count > 0 && (count == 0 || other.first < first)) {
    first = other.first;
    what = other.what;
  }
  count += other.count;
}

void MarksSeen::merge(const MarksSeen& other) {
  point |= other.point;
  comma |= other.comma;
  other_than_three_places |= other.other_than_three_places;
  below_thousand |= other.below_thousand;
  unlike_thousands |= other.unlike_thousands;
}

void ColumnNotes::merge(const ColumnNotes& other) {
  marks.merge(other.marks);
  points.merge(other.points);
  has_arrays |= other.has_arrays;
  divided_texts.merge(other.divided_texts);
  written_lists.merge(other.written_lists);
  repeated_labels.merge(other.repeated_labels);
  odd_sets_forgiven_among += other.odd_sets_forgiven_among;
  if (other.respelt_label && (!respelt_label || other.respelt_label < respelt_label))
    respelt_label = other.respelt_label;
}

void Notes::reject(Diagnostic what, Place place, std::string_view record, bool skip, Skipping cure) {
  if (skip) return skipped.merge({1, place, std::move(what)});
  if (cure == Skipping::offered)
    what.cures.push_back(pass("--skip-bad", " to leave such rows out of the result"));
  throw RowError(place, std::move(what), record);
}

void Notes::merge(const Notes& other) {
  idle_rows += other.idle_rows;
  for (const auto& [mark, count] : other.missing) missing[mark] += count;
  skipped.merge(other.skipped);
  skipped_for_judged.merge(other.skipped_for_judged);
  repeated_headers.merge(other.repeated_headers);
  for (const auto& [index, column] : other.columns) columns[index].merge(column);
}

void Notes::report(const Locate& locate, Observer& observer) const {
  const auto where = [&](const Occurrences& seen) {
    const Diagnostic there = seen.what.file.empty() ? locate({}, seen.first) : seen.what;
    return place(there.file, there.line);
  };
  if (repeated_headers.count > 0) {
    observer.warn(concat("skipped ", count_of(repeated_headers.count, "repeated header"), ", the first at ",
                         where(repeated_headers)));
  }
  if (skipped.count > 0) {
    observer.warn(concat("skipped ", count_of(skipped.count, "bad row"), ", the first at ", where(skipped),
                         ": ", skipped.what.problem),
                  skipped.what.cures);
  }
  for (const auto& [index, column] : columns) {
    if (!column.respelt_label) continue;
    const auto& [found, listed] = *column.respelt_label;
    observer.doubt(Doubt::spelling, {concat("the label ", quote(found), " is listed as ", quote(listed)),
                                     {"list it as the input spells it"}});
  }
  doubt_sets_in(columns, locate, observer);
  doubt_decimal_marks(columns, locate, observer);
}

}  // namespace stratfold
