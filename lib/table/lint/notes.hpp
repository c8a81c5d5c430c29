// What a pass over a table noticed, and the warnings that come of it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "base/tally/summary.hpp"
#include "table/records/chunk.hpp"

namespace stratfold {

// How often something happened, and the first time in the file.
struct Occurrences {
  std::uint64_t count = 0;
  Place first;
  Diagnostic what;

  void merge(const Occurrences& other);
};

// What a number column has shown so far.
struct MarksSeen {
  bool point = false;
  bool comma = false;
  bool other_than_three_places = false;  // so its points do not group thousands
};

// What a column of sets has held so far.
struct SetsSeen {
  bool arrays = false;
  Occurrences divided_texts;  // by the separator
};

struct Notes {
  std::uint64_t idle_rows = 0;  // copied by a split, but in no part
  MissingCounts missing;
  Occurrences skipped;
  Occurrences repeated_headers;
  Occurrences written_lists;               // sets of labels in brackets
  Occurrences repeated_labels;             // within a set
  std::vector<SetsSeen> sets;              // for each column of sets
  std::vector<std::uint64_t> absent_keys;  // for each join, the rows that take part but have no partner
  std::vector<MarksSeen> decimal_marks;    // for each number column
  std::vector<Occurrences> points;  // the same: its first value with a point, where a comma would do too

  // Counts a bad row if those are skipped, and else throws RowError.
  void reject(Diagnostic what, Place place, std::string_view record, bool skip);
  void merge(const Notes& other);
  // All but the missing values, which a report may have more of.
  void warn(const std::function<std::string(Place)>& locate, bool numbers_take_either_mark,
            Observer& observer) const;
};

}  // namespace stratfold
