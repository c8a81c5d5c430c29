// Arranges the segments in the order of a report. A group is the rows with one value of -g. A segment is a
// group's rows in one fold and, under the block jackknife, in one block.
#pragma once

#include <string>
#include <vector>

#include "base/tally/summary.hpp"
#include "score/intervals/uncertainty.hpp"
#include "score/metrics/request.hpp"

namespace stratfold {

struct Group {
  std::string_view key;
  // Those that have rows and take part. Unless the folds are pooled, they are in the order of their folds.
  std::vector<std::size_t> segments;
  bool has_rows_in_no_fold = false;

  ScoredSample whole() const { return {key, segments}; }
};

class Groups {
 public:
  // `segments` counts the rows with a known actual. Rows whose fold is missing are added to `missing`, if
  // that keeps them out. Throws Error for a query that finds nothing.
  Groups(Tally<Integer> segments, KeyShape shape, const ScoreRequest& request, const std::string& source,
         MissingCounts& missing);

  std::size_t size() const { return ranges_.size(); }
  Group operator[](std::size_t index) const;
  // Unless the folds are pooled: those that have rows, in order. They point into the group.
  std::vector<ScoredSample> folds_of(const Group& group) const;
  // Of one of those, as a key of one field.
  std::string_view name_of_fold(const ScoredSample& fold) const { return key_suffix(fold.key, shape_.names); }
  // Lets a statistic find its cells by these segments.
  void index(Statistic& statistic) const { statistic.find_segments(segments_.keys(), segment_fields_); }

 private:
  struct Range {
    std::size_t begin;
    std::size_t end;
  };
  // The rank of a segment whose rows take no part, since their fold is missing.
  static constexpr std::uint32_t no_fold = ~std::uint32_t{0};

  std::string_view without_block(std::size_t segment) const {
    return key_prefix(segments_.keys()[segment], shape_.fields());
  }
  void order_folds(const ScoreRequest& request, const std::string& source, MissingCounts& missing);
  void select(const ScoreRequest& request, const std::string& source);
  Group group_in(Range range) const;

  Tally<Integer> segments_;
  KeyShape shape_;
  std::size_t segment_fields_;
  std::vector<Range> ranges_;
  std::vector<std::uint32_t> fold_ranks_;  // for each segment, unless the folds are pooled
};

}  // namespace stratfold
