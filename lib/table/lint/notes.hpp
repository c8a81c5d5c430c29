// What a pass over a table noticed, and the warnings and doubts that come of it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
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

// How the numbers of a column are written.
struct MarksSeen {
  bool point = false;
  bool comma = false;
  // The rest is known only between semicolons, where either mark is read.
  bool other_than_three_places = false;  // so its points do not group thousands
  bool below_thousand = false;           // a whole number such as 900
  bool unlike_thousands = false;         // a number that is neither like 900 nor like 1.200

  void merge(const MarksSeen& other);
};

// A label, and the other spelling of its value that the user listed.
using Respelling = std::optional<std::pair<std::string, std::string>>;

// What one column has found in its values. Each example's problem is the value, in quotes.
struct ColumnNotes {
  MarksSeen marks;
  Occurrences points;  // only the first is counted

  bool has_arrays = false;
  Occurrences divided_texts;                  // by the separator of sets
  Occurrences written_lists;                  // text in brackets, which is not read as a list
  Occurrences repeated_labels;                // within one set
  std::uint64_t odd_sets_forgiven_among = 0;  // the rows of a column that may have a tenth of odd sets

  Respelling respelt_label;  // the least

  void merge(const ColumnNotes& other);
};

// Whether to leave a bad row out is a fair cure. It is not where that would flatter the result.
enum class Skipping : std::uint8_t { offered, not_offered };

struct Notes {
  std::uint64_t idle_rows = 0;  // copied by a split, but in no part
  MissingCounts missing;
  Occurrences skipped;
  Occurrences skipped_for_judged;  // those of them whose fault is in a column that is judged
  Occurrences repeated_headers;
  std::map<std::size_t, ColumnNotes> columns;  // of those that have any, by their place

  // Counts a bad row if those are skipped, and else throws RowError.
  void reject(Diagnostic what, Place place, std::string_view record, bool skip,
              Skipping cure = Skipping::offered);
  void merge(const Notes& other);

  // Gives a diagnostic its file and line.
  using Locate = std::function<Diagnostic(const Diagnostic&, Place)>;
  // All but the missing values, which a report may have more of.
  void report(const Locate& locate, Observer& observer) const;
};

}  // namespace stratfold
