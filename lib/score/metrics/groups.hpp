// Arranges the blocks in the order of a report. A group is the rows with one value of -g, and a block is a
// group's rows in one fold.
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
  std::vector<std::size_t> blocks;
};

class Groups {
 public:
  // `blocks` counts the rows with a known actual. Rows whose fold is missing are added to `missing`, if that
  // keeps them out. Throws Error for a query that finds nothing.
  Groups(Tally<Integer> blocks, KeyShape shape, const ScoreRequest& request, const std::string& source,
         MissingCounts& missing);

  std::size_t size() const { return ranges_.size(); }
  Group operator[](std::size_t index) const;
  // As a key of one field.
  std::string_view fold_of(std::size_t block) const {
    return key_suffix(blocks_.keys()[block], shape_.names);
  }
  // Lets a statistic find its cells by these blocks.
  void index(Statistic& statistic) const { statistic.find_blocks(blocks_.keys(), shape_.fields()); }

 private:
  struct Range {
    std::size_t begin;
    std::size_t end;
  };

  void order_folds(const ScoreRequest& request, const std::string& source, MissingCounts& missing);
  void select(const ScoreRequest& request, const std::string& source);

  Tally<Integer> blocks_;
  KeyShape shape_;
  std::vector<Range> ranges_;
  std::vector<std::uint32_t> fold_ranks_;  // for each block, unless the folds are pooled
};

}  // namespace stratfold
