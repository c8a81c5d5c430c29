#include "stats/distributions.hpp"

#include <algorithm>

namespace stratfold {
namespace {

class ErrorDistributions final : public Distributions {
 public:
  explicit ErrorDistributions(bool with_weights) : Distributions("distances", {}, with_weights) {}

  void add(const ScoredRows& batch) override {
    Distribution* const cells = cells_by_block(batch);
    batch.for_each_known([&](std::size_t row) {
      const Amount error = Amount(batch.predicted_values[0][row]) - Amount(batch.actual_values[row]);
      cells[batch.blocks[row]].add(abs(error).ordinal(), batch.weights, row);
    });
  }
};

class ScoreDistributions final : public Distributions {
 public:
  explicit ScoreDistributions(bool with_weights)
      : Distributions("scores", {KeyField::actual}, with_weights) {}

  void add(const ScoredRows& batch) override {
    const auto id_of = [&](std::size_t row) { return cell_id(batch.blocks[row], batch.actual_labels[row]); };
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
        open_cell(cell_id(batch.blocks[row], column + 1, batch.true_columns[row] == column))
            .add(Ordinal::of(scores[row]), batch.weights, row);
      });
    }
  }

 private:
  std::optional<std::size_t> only_;
};

template <class Cursor>
bool stands_later(const Cursor* a, const Cursor* b) {
  return b->value() < a->value();
}

template <class Cursor>
std::vector<Cursor*> heap_of_cursors(std::vector<Cursor>& cursors) {
  std::vector<Cursor*> heap;
  for (Cursor& cursor : cursors) {
    if (!cursor.done()) heap.push_back(&cursor);
  }
  std::make_heap(heap.begin(), heap.end(), stands_later<Cursor>);
  return heap;
}

// Calls take(cursor) for each cursor that stands at the least value, and moves it on.
template <class Cursor, class Take>
void pop_least(std::vector<Cursor*>& heap, Ordinal& least, Take take) {
  least = heap.front()->value();
  while (!heap.empty() && heap.front()->value() == least) {
    std::pop_heap(heap.begin(), heap.end(), stands_later<Cursor>);
    take(*heap.back());
    heap.back()->next();
    heap.back()->done() ? heap.pop_back() : std::push_heap(heap.begin(), heap.end(), stands_later<Cursor>);
  }
}

}  // namespace

void Distribution::add(const Ordinal& value, std::uint64_t rows, const std::optional<BigNumber>& weight) {
  if (weight) {
    weighted().rows += rows;
    weighted_->values.add(value, *weight);
  } else if (rows > 0) {
    counted_.add(value, rows);
  }
}

void Distribution::merge(Distribution&& other) {
  counted_.merge(std::move(other.counted_));
  if (!other.weighted_) return;
  weighted().rows += other.weighted_->rows;
  weighted_->values.merge(std::move(other.weighted_->values));
}

void Distribution::settle() {
  weighted_ ? weighted_->values.settle() : counted_.settle();
}

Ascending::Ascending(std::span<Distribution* const> distributions, int scale) : scale_(scale) {
  for (Distribution* one : distributions) {
    if (one->weighted_) {
      weighted_.emplace_back(one->weighted_->values);
    } else {
      counted_.emplace_back(one->counted_);
    }
  }
  if (counted_.size() > 1) counted_heap_ = heap_of_cursors(counted_);
  weighted_heap_ = heap_of_cursors(weighted_);
  next();
}

void Ascending::next_of_many() {
  weight_ = 0;
  value_ = counted_heap_.empty() && weighted_heap_.empty() ? nullptr : &least_;
  if (!counted_heap_.empty()) {
    pop_least(counted_heap_, least_, [&](const Histogram::Cursor& cursor) { weight_ += cursor.rows(); });
  } else if (!weighted_heap_.empty()) {
    pop_least(weighted_heap_, least_,
              [&](const WeightedValues::Cursor& cursor) { weight_ += units_at(cursor.weight(), scale_); });
  }
}

// Each thread sorts its own values, side by side with the others.
void Distributions::seal(const IdNames& names) {
  Tallied::seal(names);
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
