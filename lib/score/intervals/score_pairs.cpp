// The pairing for DeLong's test of two AUCs, which needs only the ranks of each row's two scores.
#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <utility>

#include "base/exact/ordinal.hpp"
#include "score/intervals/pairing.hpp"

namespace stratfold {
namespace {

constexpr int ranked_row_bits = 48;

std::size_t ranked_row(Uint128 entry) {
  return static_cast<std::size_t>(entry % (Uint128{1} << ranked_row_bits));
}

// Takes 32 bytes a row, 8 more during the test, and 32 more for a model with any score of over 19 digits.
class ScorePairs {
 public:
  void add(bool positive, const Number& base, const Number& model);
  void merge(ScorePairs&& other);

  StandardError delong();

 private:
  // One model's scores, as Ordinals whose tails, which few have, are kept apart.
  class Ranking {
   public:
    void add(const Number& score);
    void merge(const Ranking& other);
    // Adds `sign` times each row's placement, as delong_error wants it.
    void place(const std::vector<bool>& positive, int sign, std::vector<std::int64_t>& placements);

   private:
    std::vector<Uint128> entries_;    // the magnitude, the lead and the row, from the high bits down
    std::vector<std::string> tails_;  // by row, up to the last that has one
  };

  std::vector<bool> positive_;
  Ranking base_;
  Ranking model_;
};

void ScorePairs::Ranking::add(const Number& score) {
  Ordinal ordinal = Ordinal::of(score);
  const std::size_t row = entries_.size();
  const auto magnitude = static_cast<std::uint16_t>(ordinal.magnitude + (1 << 15));
  entries_.push_back((Uint128{magnitude} << 64 | ordinal.lead) << ranked_row_bits | row);
  if (ordinal.tail.empty()) return;
  tails_.resize(row);
  tails_.push_back(std::move(ordinal.tail));
}

void ScorePairs::Ranking::merge(const Ranking& other) {
  const std::size_t first_row = entries_.size();
  entries_.reserve(first_row + other.entries_.size());
  for (const Uint128 entry : other.entries_) entries_.push_back(entry + first_row);
  if (other.tails_.empty()) return;
  tails_.resize(first_row);
  tails_.insert(tails_.end(), other.tails_.begin(), other.tails_.end());
}

void ScorePairs::Ranking::place(const std::vector<bool>& positive, int sign,
                                std::vector<std::int64_t>& placements) {
  const auto tail_of = [&](Uint128 entry) {
    return ranked_row(entry) < tails_.size() ? std::string_view(tails_[ranked_row(entry)])
                                             : std::string_view();
  };
  const auto lower = [&](Uint128 a, Uint128 b) {
    return (a ^ b) >> ranked_row_bits != 0 ? a < b : tail_of(a) < tail_of(b);
  };
  if (tails_.empty()) {
    std::sort(entries_.begin(), entries_.end());
  } else {
    std::sort(entries_.begin(), entries_.end(), lower);
  }

  std::int64_t negatives_below = 0;
  std::int64_t positives_left = std::count(positive.begin(), positive.end(), true);
  for (auto first = entries_.begin(); first != entries_.end();) {
    const std::span tied(
        first, std::find_if(first + 1, entries_.end(), [&](Uint128 entry) { return lower(*first, entry); }));
    const std::int64_t positives =
        std::count_if(tied.begin(), tied.end(), [&](Uint128 entry) { return positive[ranked_row(entry)]; });
    const std::int64_t negatives = std::ssize(tied) - positives;
    const std::array<std::int64_t, 2> by_class{2 * positives_left - positives,
                                               2 * negatives_below + negatives};
    for (const Uint128 entry : tied)
      placements[ranked_row(entry)] += sign * by_class[positive[ranked_row(entry)]];
    negatives_below += negatives;
    positives_left -= positives;
    first += std::ssize(tied);
  }
}

void ScorePairs::add(bool positive, const Number& base, const Number& model) {
  positive_.push_back(positive);
  base_.add(base);
  model_.add(model);
}

void ScorePairs::merge(ScorePairs&& other) {
  positive_.insert(positive_.end(), other.positive_.begin(), other.positive_.end());
  base_.merge(std::exchange(other.base_, {}));
  model_.merge(std::exchange(other.model_, {}));
}

StandardError ScorePairs::delong() {
  std::vector<std::int64_t> gains(positive_.size());
  base_.place(positive_, -1, gains);
  model_.place(positive_, 1, gains);
  Moments positives;
  Moments negatives;
  for (std::size_t row = 0; row < gains.size(); ++row)
    (positive_[row] ? positives : negatives).add(Amount(gains[row]));
  return delong_error(positives, negatives);
}

class RankPairs final : public UnitPairing<ScorePairs> {
 public:
  explicit RankPairs(std::uint32_t column) : column_(column) {}

  void add(const PairedRows& rows) override {
    ScorePairs* const cells = open_cells(rows);
    rows.base.for_each_known([&](std::size_t row) {
      cells[rows.units[row]].add(rows.base.true_columns[row] == column_,
                                 rows.base.predicted_values[column_][row],
                                 rows.model.predicted_values[column_][row]);
    });
  }

  StandardError error(const Contest& contest) override { return cells_of(contest).front().delong(); }

 private:
  std::uint32_t column_;  // of the positive class
};

}  // namespace

std::unique_ptr<Pairing> pair_scores(const ScoreRequest& request) {
  if (request.prediction != Prediction::probabilities) return std::make_unique<RankPairs>(0);
  // A label that has no column is refused once the rows are read.
  const std::string* const label = request.labels->find(*request.positive);
  return std::make_unique<RankPairs>(label ? label - request.labels->labels().data() : 0);
}

}  // namespace stratfold
