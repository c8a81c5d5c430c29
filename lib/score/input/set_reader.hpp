// Turns one thread's batches of columns into sets of labels, for the actuals or for one model.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/text/sameness.hpp"
#include "score/statistics/scored_rows.hpp"
#include "table/columns/label_sets.hpp"

namespace stratfold {

// Numbers the labels of all of a thread's columns alike, by their Spelling::form.
using LabelNumbers = std::unordered_map<std::string, std::uint32_t>;

// The sets are valid until the next batch.
class SetReader {
 public:
  // From a column that lists the labels.
  const RowSets& read_lists(const LabelSets& column, const ScoredRows& batch, Spelling spelling,
                            LabelNumbers& numbers);

  // From a column for each label. truth_of(row, column) says what is in a row's set, unless is_missing(row).
  const RowSets& read_columns(const ScoredRows& batch, std::uint32_t columns, auto is_missing,
                              auto truth_of) {
    start(batch);
    batch.for_each_known([&](std::size_t row) {
      sets_.missing[row] = is_missing(row);
      for (std::uint32_t column = 0; column < columns && !sets_.missing[row]; ++column) {
        const Truth truth = truth_of(row, column);
        if (truth != Truth::absent)
          sets_.members.push_back({column, 1 + column + (truth == Truth::masked ? columns : 0)});
      }
      sets_.ends[row] = static_cast<std::uint32_t>(sets_.members.size());
    });
    return finish();
  }

  // What each SetMember::spelling stands for, given the labels of the list or of the columns.
  const StringList& spellings_of_lists(const std::vector<std::string>& labels);
  const StringList& spellings_of_columns(const std::vector<std::string>& labels);

 private:
  void start(const ScoredRows& batch);
  const RowSets& finish();

  std::vector<std::uint32_t> numbers_;  // for each of a list column's ids
  RowSets sets_;
  StringList spellings_;
};

}  // namespace stratfold
