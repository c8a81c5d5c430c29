// Arranges a tally's cells by group and fold, in the order of the report.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "score/request.hpp"
#include "tally/summary.hpp"

namespace stratfold {

struct Fold {
  std::string name;
  std::vector<std::size_t> cells;
};

struct Group {
  std::string_view key;
  std::vector<std::size_t> cells;  // those that have rows and take part
  std::vector<Fold> folds;         // the same cells; empty for a pooled report
};

class Groups {
 public:
  // `rows` holds each key's rows with a known actual. Rows whose fold is missing are added to `missing`, if
  // that keeps them out. Throws Error for a query that finds nothing.
  Groups(const StringList& keys, std::vector<Integer> rows, KeyShape shape, const ScoreRequest& request,
         const std::string& source, MissingCounts& missing);

  std::size_t size() const { return ranges_.size(); }
  Group operator[](std::size_t index) const;

 private:
  struct Range {
    std::size_t begin;
    std::size_t end;
  };

  std::string fold_of(std::size_t cell) const;
  void order_folds(const ScoreRequest& request, const std::string& source, MissingCounts& missing);
  void select(const ScoreRequest& request, const std::string& source);

  const StringList& keys_;
  std::vector<Integer> rows_;
  KeyShape shape_;
  std::vector<Range> ranges_;
  std::map<std::string, std::size_t> fold_ranks_;
};

}  // namespace stratfold
