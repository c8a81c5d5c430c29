#include "score/statistics/distributions.hpp"

#include <algorithm>

#include "score/statistics/error_sums.hpp"

namespace stratfold {
namespace {

class ErrorDistributions final : public Distributions {
 public:
  explicit ErrorDistributions(bool with_weights) : Distributions("distances", {}, with_weights) {}

  void add(const ScoredRows& batch) override {
    Distribution* const cells = cells_by_segment(batch);
    batch.for_each_known([&](std::size_t row) {
      const Number& predicted = batch.predicted_values[0][row];
      const std::optional<ShortError> pair = ShortError::of(predicted, batch.actual_values[row]);
      const Ordinal distance = pair ? Ordinal::of(pair->distance, pair->scale)
                                    : abs(Amount(predicted) - Amount(batch.actual_values[row])).ordinal();
      Distribution& cell = cells[batch.segments[row]];
      batch.weights ? cell.add(distance, batch.weights, row) : cell.add_lazily(distance);
    });
  }
};

class ScoreDistributions final : public Distributions {
 public:
  explicit ScoreDistributions(bool with_weights)
      : Distributions("scores", {KeyField::actual}, with_weights) {}

  void add(const ScoredRows& batch) override {
    const auto id_of = [&](std::size_t row) {
      return cell_id(batch.segments[row], batch.actual_labels[row]);
    };
    batch.for_each_known([&, scores = batch.predicted_values[0]](std::size_t row) {
      open_cell(id_of(row)).add(Ordinal::of(scores[row]), batch.weights, row);
    });
    for (const std::uint32_t row : batch.unknown) id_of(row);
  }
};

class ProbabilityDistributions final : public Distributions {
 public:
  ProbabilityDistributions(std::optional<std::size_t> only_column, bool with_weights)
      : Distributions("scores", {KeyField::number, KeyField::number}, with_weights), only_(only_column) {}

  void add(const ScoredRows& batch) override {
    for (std::uint32_t column = 0; column < batch.predicted_values.size(); ++column) {
      if (only_.value_or(column) != column) continue;
      batch.for_each_known([&, scores = batch.predicted_values[column]](std::size_t row) {
        if (batch.is_masked(row, column)) return;
        open_cell(cell_id(batch.segments[row], column + 1, batch.is_positive(row, column)))
            .add(Ordinal::of(scores[row]), batch.weights, row);
      });
    }
  }

 private:
  std::optional<std::size_t> only_;
};

}  // namespace

void Distribution::add(const Ordinal& value, std::uint64_t rows, const std::optional<BigNumber>& weight) {
  if (weight) {
    extra().rows += rows;
    extra_->is_weighted = true;
    extra_->weighted.add(value, *weight);
  } else if (rows > 0) {
    counted_.add(value, rows);
  }
}

// A small distribution is quick to sort, and would not fill a page.
void Distribution::add_lazily(const Ordinal& value) {
  constexpr std::uint64_t always_sorted = 4096;
  if (counted_.rows() < always_sorted || !value.tail.empty() || extra().repeats)
    return counted_.add(value, 1);
  if (extra_->unsorted.empty()) extra_->unsorted.emplace_back();
  extra_->unsorted.back().add({value.magnitude, value.lead});
  ++extra_->rows;
  extra_->repeats = extra_->unsorted.back().repeats();
  if (extra_->repeats) sort_the_rest();
}

void Distribution::sort_the_rest() {
  if (!extra_ || extra_->is_weighted) return;
  for (; !extra_->unsorted.empty(); extra_->unsorted.pop_back()) {
    for (const auto& page : extra_->unsorted.back().pages()) {
      for (const auto& [magnitude, lead] : page) counted_.add({magnitude, lead, {}}, 1);
    }
  }
  extra_->rows = 0;
}

void Distribution::merge(Distribution&& other) {
  counted_.merge(std::move(other.counted_));
  if (!other.extra_) return;
  extra().rows += other.extra_->rows;
  extra_->is_weighted = other.extra_->is_weighted;
  extra_->weighted.merge(std::move(other.extra_->weighted));
  for (UnsortedValues& values : other.extra_->unsorted) extra_->unsorted.push_back(std::move(values));
}

void Distribution::settle() {
  is_weighted() ? extra_->weighted.settle() : counted_.settle();
}

std::pair<Ordinal, Ordinal> Pool::values_at(const Integer& low_rank, const Integer& high_rank) const {
  if (const auto found = values_by_window(low_rank, high_rank)) return *found;
  Ascending values(members, weight.scale);
  Integer reached = values.weight();
  const auto value_at = [&](const Integer& rank) {
    for (; reached < rank; reached += values.weight()) values.next();
    return values.value();
  };
  return {value_at(low_rank), value_at(high_rank)};
}

// A sample of the unsorted values gives a window that most likely holds the middle. Values outside it may as
// well lie on its edges, so only those within need sorting.
std::optional<std::pair<Ordinal, Ordinal>> Pool::values_by_window(const Integer& low_rank,
                                                                  const Integer& high_rank) const {
  using Key = UnsortedValues::Key;
  std::vector<std::span<const Key>> pages;
  for (const Distribution* member : members) {
    if (!member->extra_) continue;
    for (const UnsortedValues& values : member->extra_->unsorted)
      pages.insert(pages.end(), values.pages().begin(), values.pages().end());
  }
  if (pages.empty()) return std::nullopt;
  std::vector<Key> sample;
  for (const std::span<const Key> page : pages) {
    for (std::size_t i = 0; i < page.size(); i += 101) sample.push_back(page[i]);
  }
  std::sort(sample.begin(), sample.end());
  const Key low = sample[sample.size() * 48 / 100];
  const Key high = sample[sample.size() * 52 / 100];

  Distribution window;
  std::uint64_t below = 0;
  std::uint64_t above = 0;
  for (const std::span<const Key> page : pages) {
    for (const auto& [magnitude, lead] : page) {
      // Without a branch, which would be wrong half the time.
      const bool is_below = (magnitude < low.first) | ((magnitude == low.first) & (lead < low.second));
      const bool is_above = (magnitude > high.first) | ((magnitude == high.first) & (lead > high.second));
      below += is_below;
      above += is_above;
      if (is_below == is_above) window.counted_.add({magnitude, lead, {}}, 1);
    }
  }
  const Ordinal least{low.first, low.second, {}};
  const Ordinal most{high.first, high.second, {}};
  window.add(least, below, std::nullopt);
  window.add(most, above, std::nullopt);
  for (Distribution* member : members) {
    for (Histogram::Cursor sorted(member->counted_); !sorted.done(); sorted.next())
      window.counted_.add(std::clamp(sorted.value(), least, most), sorted.rows());
  }
  Pool narrow;
  narrow.add(window);
  const std::pair<Ordinal, Ordinal> middle = narrow.values_at(low_rank, high_rank);
  return least < middle.first && middle.second < most ? std::optional(middle) : std::nullopt;
}

Ascending::Ascending(std::span<Distribution* const> distributions, int scale) : scale_(scale) {
  for (Distribution* one : distributions) {
    one->sort_the_rest();
    if (one->is_weighted()) {
      weighted_.emplace_back(one->extra_->weighted);
    } else {
      counted_.emplace_back(one->counted_);
    }
  }
  if (counted_.size() > 1) merged_counted_ = MergedCursors(counted_);
  merged_weighted_ = MergedCursors(weighted_);
  next();
}

void Ascending::next_of_many() {
  weight_ = 0;
  value_ = merged_counted_.done() && merged_weighted_.done() ? nullptr : &least_;
  if (!merged_counted_.done()) {
    merged_counted_.take_least(least_, [&](const Histogram::Cursor& cursor) { weight_ += cursor.rows(); });
  } else if (!merged_weighted_.done()) {
    merged_weighted_.take_least(
        least_, [&](const WeightedValues::Cursor& cursor) { weight_ += units_at(cursor.weight(), scale_); });
  }
}

// Each thread sorts its own values, side by side with the others.
void Distributions::seal(const IdNames& names) {
  Stored::seal(names);
  for (std::size_t cell = 0; cell < keys().size(); ++cell) (*this)[cell].settle();
}

// With weights, all the rows are on the first line.
void Distributions::encode(std::size_t cell, const Emit& emit) {
  Distribution* const distribution = &(*this)[cell];
  const int scale = distribution->weight().scale;
  std::uint64_t unwritten = distribution->rows();
  Ascending values({&distribution, 1}, scale);
  if (values.done()) {
    std::vector<std::string> zeros(value_count(), "0");
    zeros.front() = std::to_string(unwritten);
    emit(zeros);
  }
  for (; !values.done(); values.next()) {
    std::string value = canonical_text(values.value().decimal());
    if (weighted()) {
      emit({std::to_string(std::exchange(unwritten, 0)), state_text({values.weight(), scale}),
            std::move(value)});
    } else {
      emit({values.weight().to_string(), std::move(value)});
    }
  }
}

bool Distributions::decode_cell(Distribution& cell, Fields values, StateValues& reader) {
  const std::optional<std::uint64_t> count = reader.rows(values.front());
  const std::optional<BigNumber> weight = weighted() ? reader.sum(values[1]) : std::nullopt;
  const std::optional<Ordinal> value = reader.value(values.back());
  if (!count || !value || weight.has_value() != weighted()) return false;
  cell.add(*value, *count, weight);
  return true;
}

std::unique_ptr<Distributions> distribute_errors(bool weighted) {
  return std::make_unique<ErrorDistributions>(weighted);
}

std::unique_ptr<Distributions> distribute_scores(bool weighted) {
  return std::make_unique<ScoreDistributions>(weighted);
}

std::unique_ptr<Distributions> distribute_probabilities(std::optional<std::size_t> only_column,
                                                        bool weighted) {
  return std::make_unique<ProbabilityDistributions>(only_column, weighted);
}

}  // namespace stratfold
