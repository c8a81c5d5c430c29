#include "score/statistics/counts.hpp"

namespace stratfold {
namespace {

class SegmentCounts final : public CountedRows {
 public:
  SegmentCounts() : CountedRows("rows", {}, false) {}

  void add(const ScoredRows& batch) override {
    RowCount* const cells = cells_by_segment(batch);
    batch.for_each_known([&](std::size_t row) { cells[batch.segments[row]].add(nullptr, row); });
  }
};

class ActualCounts final : public CountedRows {
 public:
  ActualCounts() : CountedRows("actuals", {KeyField::actual}, false) {}

  void add(const ScoredRows& batch) override {
    const auto id_of = [&](std::size_t row) {
      return cell_id(batch.segments[row], batch.actual_labels[row]);
    };
    batch.for_each_known([&](std::size_t row) { open_cell(id_of(row)).add(nullptr, row); });
    for (const std::uint32_t row : batch.unknown) id_of(row);
  }
};

class PairCounts final : public CountedRows {
 public:
  PairCounts(KeyField prediction, bool with_weights)
      : CountedRows("pairs", {KeyField::actual, prediction}, with_weights) {}

  void add(const ScoredRows& batch) override {
    const auto id_of = [this, segments = batch.segments, actual = batch.actual_labels,
                        predicted = batch.predicted_labels](std::size_t row) {
      return cell_id(segments[row], actual[row], predicted[row]);
    };
    batch.for_each_known(
        [&, weights = batch.weights](std::size_t row) { open_cell(id_of(row)).add(weights, row); });
    for (const std::uint32_t row : batch.unknown) id_of(row);
  }
};

// Calls visit(actual, predicted) with the spellings of each label of either set.
template <class Visit>
void pair_members(std::span<const SetMember> actual, std::span<const SetMember> predicted, Visit visit) {
  auto a = actual.begin();
  auto p = predicted.begin();
  while (a != actual.end() || p != predicted.end()) {
    const bool in_actual = a != actual.end() && (p == predicted.end() || a->label <= p->label);
    const bool in_predicted = p != predicted.end() && (a == actual.end() || p->label <= a->label);
    visit(in_actual ? a->spelling : RowSets::no_label, in_predicted ? p->spelling : RowSets::no_label);
    a += in_actual;
    p += in_predicted;
  }
}

class SetSizeCounts final : public CountedRows {
 public:
  explicit SetSizeCounts(bool with_weights)
      : CountedRows("sizes", KeySchema(3, KeyField::number), with_weights) {}

  void add(const ScoredRows& batch) override {
    batch.for_each_known([&](std::size_t row) {
      const std::span<const SetMember> actual = (*batch.actual_sets)[row];
      const std::span<const SetMember> predicted = (*batch.predicted_sets)[row];
      std::uint32_t shared = 0;
      pair_members(actual, predicted, [&](std::uint32_t a, std::uint32_t p) {
        shared += a != RowSets::no_label && p != RowSets::no_label;
      });
      const std::uint32_t predicted_size = batch.predicted_sets->missing[row]
                                               ? CellIndex::no_number
                                               : static_cast<std::uint32_t>(predicted.size());
      open_cell(
          cell_id(batch.segments[row], static_cast<std::uint32_t>(actual.size()), predicted_size, shared))
          .add(batch.weights, row);
    });
    for (const std::uint32_t row : batch.unknown) cell_id(batch.segments[row], 0);
  }
};

class SetMemberCounts final : public CountedRows {
 public:
  explicit SetMemberCounts(bool with_weights)
      : CountedRows("members", {KeyField::actual, KeyField::predicted}, with_weights) {}

  void add(const ScoredRows& batch) override {
    batch.for_each_known([&](std::size_t row) {
      pair_members((*batch.actual_sets)[row], (*batch.predicted_sets)[row],
                   [&](std::uint32_t a, std::uint32_t p) {
                     open_cell(cell_id(batch.segments[row], a, p)).add(batch.weights, row);
                   });
    });
  }
};

}  // namespace

void RowCount::add(std::uint64_t rows, const BigNumber& weight) {
  rows_ += rows;
  if (weight.units != 0) weight_sum().add(weight);
}

void CountedRows::encode(std::size_t cell, const Emit& emit) {
  std::vector<std::string> values{std::to_string(rows(cell))};
  if (weighted()) values.push_back(state_text((*this)[cell].weight()));
  emit(values);
}

bool CountedRows::decode_cell(RowCount& cell, Fields values, StateValues& reader) {
  const std::optional<std::uint64_t> count = reader.rows(values[0]);
  const std::optional<BigNumber> weight = weighted() ? reader.sum(values[1]) : BigNumber{};
  if (count && weight) cell.add(*count, *weight);
  return count && weight;
}

std::unique_ptr<CountedRows> count_all() {
  return std::make_unique<SegmentCounts>();
}

std::unique_ptr<CountedRows> count_actuals() {
  return std::make_unique<ActualCounts>();
}

std::unique_ptr<CountedRows> count_pairs(KeyField prediction, bool weighted) {
  return std::make_unique<PairCounts>(prediction, weighted);
}

std::unique_ptr<CountedRows> count_set_sizes(bool weighted) {
  return std::make_unique<SetSizeCounts>(weighted);
}

std::unique_ptr<CountedRows> count_set_members(bool weighted) {
  return std::make_unique<SetMemberCounts>(weighted);
}

}  // namespace stratfold
