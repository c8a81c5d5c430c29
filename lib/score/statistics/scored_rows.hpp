// What a statistic is given: one batch of rows, with the actuals and one model's predictions as plain arrays.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/tally/keys.hpp"
#include "score/statistics/amount.hpp"

namespace stratfold {

struct Identity;

// Some predictions that are scored, but deserve a warning. The example is the least of them, so that the
// warning is the same whatever the order of the rows.
struct CountWithExample {
  std::uint64_t count = 0;
  Amount least;

  void note(const Amount& value, std::uint64_t times = 1) {
    if (times > 0 && (count == 0 || value < least)) least = value;
    count += times;
  }
};

struct ProbabilityNotes {
  CountWithExample clipped;     // the true class's probability, where log-loss had to raise it
  CountWithExample unbalanced;  // the sum of a row's probabilities, where it is far from 1
  std::uint64_t masked = 0;     // the missing actuals that leave a row out of one label alone

  void merge(const ProbabilityNotes& other) {
    masked += other.masked;
    clipped.note(other.clipped.least, other.clipped.count);
    unbalanced.note(other.unbalanced.least, other.unbalanced.count);
  }
};

// What a column of --multi-hot says of a row. A missing actual masks its label: the row is left out of that
// label's figures.
enum class Truth : std::uint8_t { absent, present, masked };

// One label of a row's set. A masked label is in the actual set alone, and its spelling is a missing value
// whose mark is the number of its column.
struct SetMember {
  std::uint32_t label;     // equal for spellings that count as one
  std::uint32_t spelling;  // among the names of the actuals, which the predictions share
};

// Each row's members, in ascending order of `label`, and none twice.
struct RowSets {
  // The name of this id is a missing value.
  static constexpr std::uint32_t no_label = 0;

  std::vector<SetMember> members;
  std::vector<std::uint32_t> ends;
  std::vector<std::uint8_t> missing;  // the row has no prediction, and so no members

  std::span<const SetMember> operator[](std::size_t row) const {
    const std::uint32_t begin = row == 0 ? 0 : ends[row - 1];
    return {members.data() + begin, ends[row] - begin};
  }
};

// Ids are dense, and one thread's own. Several may have the same name. An array that the kind of prediction
// has no use for is null.
struct ScoredRows {
  std::size_t size = 0;
  bool all_known = true;
  std::span<const std::uint32_t> known;    // the rows that are scored, unless all are
  std::span<const std::uint32_t> unknown;  // rows without an actual, of which only the ids mean anything

  // A segment is the rows of one group in one fold and, under the block jackknife, in one block.
  const std::uint32_t* segments = nullptr;
  std::size_t segment_count = 0;

  const Number* actual_values = nullptr;
  const std::uint32_t* actual_labels = nullptr;
  const RowSets* actual_sets = nullptr;

  // One column of values or scores, one of probabilities for each class, or the two bounds.
  std::span<const Number* const> predicted_values;
  // As read, or else from the threshold or the largest probability.
  const std::uint32_t* predicted_labels = nullptr;
  const RowSets* predicted_sets = nullptr;
  // For scores and probabilities: the column that is for the actual's class, or a higher number if none is.
  const std::uint32_t* true_columns = nullptr;

  const Number* weights = nullptr;
  ProbabilityNotes* notes = nullptr;
  // Under --multi-hot, in place of true_columns: column after column, one for each row.
  const Truth* truths = nullptr;
  // For sets under a repeated --positive: the SetMember::label of each, in ascending order.
  std::span<const std::uint32_t> chosen_labels = {};

  // For the tests behind intervals, and null where there is none.
  const Identity* clusters = nullptr;
  const ScoredRows* base = nullptr;  // the same rows, with the predictions that these are compared with

  bool has_weight(std::size_t row) const { return !weights || weights[row].wide || weights[row].units != 0; }

  // Whether the row is of the class that a column of scores is for.
  bool is_positive(std::size_t row, std::size_t column) const {
    return truths ? truths[column * size + row] == Truth::present : true_columns[row] == column;
  }
  bool is_masked(std::size_t row, std::size_t column) const {
    return truths && truths[column * size + row] == Truth::masked;
  }

  template <class Visit>
  [[gnu::always_inline]] void for_each_known(Visit visit) const {
    const std::uint32_t* const listed = all_known ? nullptr : known.data();
    for (std::size_t i = 0, count = all_known ? size : known.size(); i < count; ++i)
      visit(listed ? listed[i] : i);
  }
};

// What one thread's ids stand for, as the fields of a key.
struct IdNames {
  std::size_t segment_fields = 0;
  std::function<void(std::uint32_t segment, std::string& key)> append_segment;
  const StringList* actual = nullptr;
  const StringList* predicted = nullptr;
  const StringList* base = nullptr;
};

}  // namespace stratfold
