// The confusion of the positive class and the rest at every threshold, from the highest score down.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "score/metrics/confusion.hpp"
#include "score/statistics/distributions.hpp"

namespace stratfold {

// Keeps each score negated, so that ascending order starts at the highest. The key has the actual label, 1
// for a row whose weight is 0, and a verdict that is missing if the score is.
class CurveScores final : public Tallied<Distribution> {
 public:
  CurveScores() : Tallied({KeyField::actual, KeyField::number, KeyField::verdict}) {}

  void add(const ScoredRows& batch) override;
  void seal(const IdNames& names) override;
};

class Curve {
 public:
  // It stands above the highest score. There are two classes, of which one is positive.
  Curve(CurveScores& scores, Segments segments, const Classes& classes);

  // Goes down to the next distinct score. False if there is none.
  bool next();

  // In its shortest spelling without an exponent.
  std::string_view threshold() const { return text_; }
  const ClassTotals& positive() const { return positive_; }
  // Those that have rows. Each has its own weight, but their `rows` only add up to those of each actual
  // class.
  std::vector<ConfusionCell> cells() const;

 private:
  // The rows that have the same actual class, and are alike in the rest of their key.
  struct Strand {
    Strand(ClassId id, bool weightless, bool unanswered, const Pool& pool, int scale);

    ClassId actual;
    bool is_weightless;
    bool is_unanswered;
    std::uint64_t rows;
    Integer weight;
    Ascending scores;
    bool is_reached = false;  // some of its scores are at the threshold or above
    Integer reached;          // their weight

    bool is_ahead() const { return !is_unanswered && !scores.done(); }
  };

  std::deque<Strand> strands_;
  ClassTotals positive_;
  std::vector<Strand*> highest_;  // those that have the threshold
  std::string text_;
};

}  // namespace stratfold
