#include "score/statistics/counts.hpp"

#include <algorithm>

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
  explicit ActualCounts(std::string_view name) : CountedRows(name, {KeyField::actual}, false) {}

  void add(const ScoredRows& batch) override {
    if (batch.actual_sets) return add_members(batch);
    const auto id_of = [&](std::size_t row) {
      return cell_id(batch.segments[row], batch.actual_labels[row]);
    };
    batch.for_each_known([&](std::size_t row) { open_cell(id_of(row)).add(nullptr, row); });
    for (const std::uint32_t row : batch.unknown) id_of(row);
  }

 private:
  void add_members(const ScoredRows& batch) {
    batch.for_each_known([&](std::size_t row) {
      for (const SetMember& member : (*batch.actual_sets)[row])
        open_cell(cell_id(batch.segments[row], member.spelling)).add(nullptr, row);
    });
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

// Calls visit(label, actual, predicted) for each label of either set, with its spelling in each.
template <class Visit>
void pair_members(const ScoredRows& batch, std::size_t row, Visit visit) {
  const std::span<const SetMember> actual = (*batch.actual_sets)[row];
  const std::span<const SetMember> predicted = (*batch.predicted_sets)[row];
  auto a = actual.begin();
  auto p = predicted.begin();
  while (a != actual.end() || p != predicted.end()) {
    const bool in_actual = a != actual.end() && (p == predicted.end() || a->label <= p->label);
    const bool in_predicted = p != predicted.end() && (a == actual.end() || p->label <= a->label);
    visit(in_actual ? a->label : p->label, in_actual ? a->spelling : RowSets::no_label,
          in_predicted ? p->spelling : RowSets::no_label);
    a += in_actual;
    p += in_predicted;
  }
}

class SetSizeCounts final : public CountedRows {
 public:
  SetSizeCounts(LabelsCounted labels, bool with_weights)
      : CountedRows(labels == LabelsCounted::all ? "sizes" : "chosen-sizes", KeySchema(3, KeyField::number),
                    with_weights),
        labels_(labels) {}

  void add(const ScoredRows& batch) override {
    batch.for_each_known([&](std::size_t row) {
      auto [actual, predicted, shared] = sizes_of_sets(batch, row, labels_);
      if (batch.predicted_sets->missing[row]) predicted = CellIndex::no_number;
      open_cell(cell_id(batch.segments[row], actual, predicted, shared)).add(batch.weights, row);
    });
    for (const std::uint32_t row : batch.unknown) cell_id(batch.segments[row], 0);
  }

 private:
  LabelsCounted labels_;
};

class SetMemberCounts final : public CountedRows {
 public:
  explicit SetMemberCounts(bool with_weights)
      : CountedRows("members", {KeyField::actual, KeyField::predicted}, with_weights) {}

  void add(const ScoredRows& batch) override {
    batch.for_each_known([&](std::size_t row) {
      pair_members(batch, row, [&](std::uint32_t /*label*/, std::uint32_t a, std::uint32_t p) {
        open_cell(cell_id(batch.segments[row], a, p)).add(batch.weights, row);
      });
    });
  }
};

}  // namespace

SetSizes sizes_of_sets(const ScoredRows& batch, std::size_t row, LabelsCounted labels) {
  SetSizes sizes;
  pair_members(batch, row, [&](std::uint32_t label, std::uint32_t a, std::uint32_t p) {
    if (labels == LabelsCounted::chosen && !std::ranges::binary_search(batch.chosen_labels, label)) return;
    sizes.actual += a != RowSets::no_label;
    sizes.predicted += p != RowSets::no_label;
    sizes.shared += a != RowSets::no_label && p != RowSets::no_label;
  });
  return sizes;
}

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

std::unique_ptr<CountedRows> count_actuals(std::string_view name) {
  return std::make_unique<ActualCounts>(name);
}

std::unique_ptr<CountedRows> count_pairs(KeyField prediction, bool weighted) {
  return std::make_unique<PairCounts>(prediction, weighted);
}

std::unique_ptr<CountedRows> count_set_sizes(LabelsCounted labels, bool weighted) {
  return std::make_unique<SetSizeCounts>(labels, weighted);
}

std::unique_ptr<CountedRows> count_set_members(bool weighted) {
  return std::make_unique<SetMemberCounts>(weighted);
}

}  // namespace stratfold
