// The estimator for DeLong's test of an AUC, or of two, which needs only the ranks of each row's scores.
#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <utility>

#include "base/exact/ordinal.hpp"
#include "score/intervals/estimator.hpp"
#include "score/statistics/tallied.hpp"

namespace stratfold {
namespace {

constexpr int ranked_row_bits = 48;

std::size_t ranked_row(Uint128 entry) {
  return static_cast<std::size_t>(entry % (Uint128{1} << ranked_row_bits));
}

// The scores for one class. Each model's take 16 bytes a row, and 32 more if any has over 19 digits; the test
// takes 8 more.
class ClassScores {
 public:
  void add(const ScoredRows& batch, std::size_t row, std::size_t column);
  void merge(ClassScores&& other);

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
  Ranking base_;  // empty if there is none
  Ranking model_;
};

void ClassScores::Ranking::add(const Number& score) {
  Ordinal ordinal = Ordinal::of(score);
  const std::size_t row = entries_.size();
  const auto magnitude = static_cast<std::uint16_t>(ordinal.magnitude + (1 << 15));
  entries_.push_back((Uint128{magnitude} << 64 | ordinal.lead) << ranked_row_bits | row);
  if (ordinal.tail.empty()) return;
  tails_.resize(row);
  tails_.push_back(std::move(ordinal.tail));
}

void ClassScores::Ranking::merge(const Ranking& other) {
  const std::size_t first_row = entries_.size();
  entries_.reserve(first_row + other.entries_.size());
  for (const Uint128 entry : other.entries_) entries_.push_back(entry + first_row);
  if (other.tails_.empty()) return;
  tails_.resize(first_row);
  tails_.insert(tails_.end(), other.tails_.begin(), other.tails_.end());
}

void ClassScores::Ranking::place(const std::vector<bool>& positive, int sign,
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

void ClassScores::add(const ScoredRows& batch, std::size_t row, std::size_t column) {
  if (batch.is_masked(row, column)) return;
  positive_.push_back(batch.is_positive(row, column));
  model_.add(batch.predicted_values[column][row]);
  if (batch.base) base_.add(batch.base->predicted_values[column][row]);
}

void ClassScores::merge(ClassScores&& other) {
  positive_.insert(positive_.end(), other.positive_.begin(), other.positive_.end());
  base_.merge(std::exchange(other.base_, {}));
  model_.merge(std::exchange(other.model_, {}));
}

StandardError ClassScores::delong() {
  std::vector<std::int64_t> placements(positive_.size());
  base_.place(positive_, -1, placements);
  model_.place(positive_, 1, placements);
  Moments positives;
  Moments negatives;
  for (std::size_t row = 0; row < placements.size(); ++row)
    (positive_[row] ? positives : negatives).add_short(placements[row], 0);
  return delong_error(positives.power_sums(), negatives.power_sums());
}

struct SegmentScores {
  std::uint64_t rows() const { return count; }
  void merge(SegmentScores&& other) {
    count += other.count;
    by_class.resize(std::max(by_class.size(), other.by_class.size()));
    for (std::size_t i = 0; i < other.by_class.size(); ++i) by_class[i].merge(std::move(other.by_class[i]));
  }

  std::uint64_t count = 0;
  std::vector<ClassScores> by_class;  // the positive one, or each
};

class RankEstimator final : public Tallied<SegmentScores, Estimator> {
 public:
  // A positive label that has no column is refused once the rows are read.
  explicit RankEstimator(const ScoreRequest& request)
      : Tallied(KeySchema()),
        each_class_(request.average == Average::none),
        first_column_(request.positive_column().value_or(0)) {}

  void add(const ScoredRows& batch) override {
    SegmentScores* const cells = cells_by_segment(batch);
    const std::size_t classes = each_class_ ? batch.predicted_values.size() : 1;
    batch.for_each_known([&](std::size_t row) {
      SegmentScores& cell = cells[batch.segments[row]];
      if (cell.count++ == 0) cell.by_class.resize(classes);
      for (std::size_t i = 0; i < classes; ++i) cell.by_class[i].add(batch, row, first_column_ + i);
    });
  }

  ErrorsByClass errors(const Query& query) override {
    std::vector<ClassScores>& by_class = (*this)[cells_of(query.segment).begin].by_class;
    ErrorsByClass all;
    for (ClassId id = 0; id < by_class.size(); ++id)
      all.emplace(each_class_ ? id : Classes::none, by_class[id].delong());
    return all;
  }

 private:
  bool each_class_;
  std::size_t first_column_;
};

}  // namespace

std::unique_ptr<Estimator> estimate_from_ranks(const ScoreRequest& request) {
  return std::make_unique<RankEstimator>(request);
}

}  // namespace stratfold
