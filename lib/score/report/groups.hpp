// Arranges the segments in the order of a report. A group is the rows with one value of -g, and a segment is
// a group's rows in one fold.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/tally/summary.hpp"
#include "score/metrics/request.hpp"

namespace stratfold {

struct Group {
  std::string_view key;
  // Those that have rows and take part. Unless the folds are pooled, each is a fold, and they are in order.
  std::vector<std::size_t> segments;
};

class Groups {
 public:
  // `segments` counts the rows with a known actual. Rows whose fold is missing are added to `missing`, if
  // that keeps them out. Throws Error for a query that finds nothing.
  Groups(Tally<Integer> segments, KeyShape shape, const ScoreRequest& request, const std::string& source,
         MissingCounts& missing);

  std::size_t size() const { return ranges_.size(); }
  Group operator[](std::size_t index) const;
  // As a key of one field.
  std::string_view fold_of(std::size_t segment) const {
    return key_suffix(segments_.keys()[segment], shape_.names);
  }
  // Lets a statistic find its cells by these segments.
  void index(Statistic& statistic) const { statistic.find_segments(segments_.keys(), shape_.fields()); }

 private:
  struct Range {
    std::size_t begin;
    std::size_t end;
  };

  void order_folds(const ScoreRequest& request, const std::string& source, MissingCounts& missing);
  void select(const ScoreRequest& request, const std::string& source);

  Tally<Integer> segments_;
  KeyShape shape_;
  std::vector<Range> ranges_;
  std::vector<std::uint32_t> fold_ranks_;  // for each segment, unless the folds are pooled
};

}  // namespace stratfold
