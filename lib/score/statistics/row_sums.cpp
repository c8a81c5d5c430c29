#include "score/statistics/row_sums.hpp"

namespace stratfold {

void RowAmounts::put_quotient(std::size_t row, const Amount& dividend, const Amount& divisor) {
  dividend.divide(divisor, [&](Amount piece) { put(row, std::move(piece)); });
}

void find_row_amounts(const RowTerm& term, ScoredRows batch, std::vector<Amount>& amounts) {
  amounts.assign(batch.size, Amount());
  if (std::vector<ShortAmount> quick(batch.size); term.put_short && term.put_short(batch, quick.data())) {
    return batch.for_each_known([&](std::size_t row) {
      amounts[row] = Amount(Scaled{quick[row].units, quick[row].scale});
    });
  }
  ProbabilityNotes noted_again;
  batch.notes = &noted_again;
  RowAmounts pieces;
  term.put(batch, pieces);
  for (const auto& [amount, row] : pieces.pieces())
    amounts[row] = amounts[row].is_zero() ? amount : amounts[row] + amount;
}

void TermSums::merge(const TermSums& other) {
  add_rows(other.rows_, other.sums_.size());
  for (std::size_t term = 0; term < other.sums_.size(); ++term) sums_[term].merge(other.sums_[term]);
}

RowSums::RowSums(std::string_view name, KeySchema schema, std::vector<RowTerm> terms, bool weighted)
    : Stored(name, std::move(schema), 1 + terms.size() + weighted),
      terms_(std::move(terms)),
      weighted_(weighted) {
  if (!weighted) return;
  terms_.insert(terms_.begin(), {[](const ScoredRows& batch, RowAmounts& ones) {
                  batch.for_each_known([&](std::size_t row) { ones.put(row, Amount(1)); });
                }});
}

void RowSums::add(const ScoredRows& batch) {
  const bool by_segment = schema().empty();
  if (by_segment) cells_by_segment(batch);
  ids_.resize(batch.size);
  std::uint32_t* const ids = ids_.data();
  const std::uint32_t* const labels =
      !by_segment && schema().front() == KeyField::actual ? batch.actual_labels : batch.predicted_labels;
  const auto id_of = [this, by_segment, labels, segments = batch.segments](std::size_t row) {
    return by_segment ? segments[row] : cell_id(segments[row], labels[row]);
  };
  batch.for_each_known(
      [&, terms = terms_.size()](std::size_t row) { open_cell(ids[row] = id_of(row)).add_rows(1, terms); });
  for (const std::uint32_t row : batch.unknown) id_of(row);
  short_amounts_.resize(batch.size);
  for (std::size_t term = 0; term < terms_.size(); ++term) {
    if (!weighted_ && terms_[term].put_short && terms_[term].put_short(batch, short_amounts_.data())) {
      batch.for_each_known([&](std::size_t row) {
        open_cell(ids[row])[term].add_short(short_amounts_[row].units, short_amounts_[row].scale);
      });
      continue;
    }
    amounts_.clear();
    terms_[term].put(batch, amounts_);
    for (const auto& [amount, row] : amounts_.pieces()) {
      ExactSum& sum = open_cell(ids[row])[term];
      weighted_ ? amount.add_to(sum, Amount(batch.weights[row])) : amount.add_to(sum);
    }
  }
}

void RowSums::total(Segments segments, Totals& totals) {
  totals.weight = {};
  totals.terms.assign(terms_.size() - weighted_, {});
  for_each_cell(segments, [&](std::size_t cell) {
    const TermSums& sums = (*this)[cell];
    totals.weight = totals.weight + (weighted_ ? sums.value(0) : BigNumber{sums.rows()});
    for (std::size_t term = 0; term < totals.terms.size(); ++term)
      totals.terms[term] = totals.terms[term] + sums.value(term + weighted_);
  });
}

void RowSums::encode(std::size_t cell, const Emit& emit) {
  std::vector<std::string> values{std::to_string(rows(cell))};
  for (std::size_t term = 0; term < terms_.size(); ++term)
    values.push_back(state_text((*this)[cell].value(term)));
  emit(values);
}

bool RowSums::decode_cell(TermSums& cell, Fields values, StateValues& reader) {
  const std::optional<std::uint64_t> count = reader.rows(values[0]);
  cell.add_rows(count.value_or(0), terms_.size());
  for (std::size_t term = 0; term < terms_.size(); ++term) {
    const std::optional<BigNumber> sum = reader.sum(values[term + 1], terms_[term].may_be_negative);
    if (!sum) return false;
    cell[term].add(*sum);
  }
  return count.has_value();
}

}  // namespace stratfold
