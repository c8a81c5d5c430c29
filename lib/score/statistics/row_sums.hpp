// The statistic that adds up, with weights if there are any, some numbers computed from each row.
#pragma once

#include "score/statistics/tallied.hpp"

namespace stratfold {

// A number for each row of a batch. It is the sum of the row's pieces, each of which stays small where the
// whole would not. A row's pieces are adjacent; a row with none is 0.
class RowAmounts {
 public:
  struct Piece {
    Amount amount;
    std::size_t row;
  };

  void put(std::size_t row, Amount amount) { pieces_.push_back({std::move(amount), row}); }
  // The quotient of a dividend that is not negative and a positive divisor, rounded up at guard_places.
  void put_quotient(std::size_t row, const Amount& dividend, const Amount& divisor);

  const std::vector<Piece>& pieces() const { return pieces_; }
  void clear() { pieces_.clear(); }

 private:
  std::vector<Piece> pieces_;
};

// units / 10^scale.
struct ShortAmount {
  std::int64_t units;
  int scale;
};

// How to compute a number from each row.
struct RowTerm {
  // For all the known rows of a batch, in order.
  std::function<void(const ScoredRows&, RowAmounts&)> put;
  bool may_be_negative = false;
  // Optional: a quicker way to the same numbers, in an array by row. False if one of them is not short.
  bool (*put_short)(const ScoredRows&, ShortAmount*) = nullptr;
};

// Sets each known row's place in `amounts` to its term. Nothing is added to the notes of the batch.
void find_row_amounts(const RowTerm& term, ScoredRows batch, std::vector<Amount>& amounts);

class TermSums {
 public:
  std::uint64_t rows() const { return rows_; }
  void add_rows(std::uint64_t rows, std::size_t terms) {
    rows_ += rows;
    if (sums_.empty()) sums_.resize(terms);
  }
  // Needs add_rows.
  ExactSum& operator[](std::size_t term) { return sums_[term]; }
  BigNumber value(std::size_t term) const { return sums_.empty() ? BigNumber{} : sums_[term].value(); }
  void merge(const TermSums& other);

 private:
  std::uint64_t rows_ = 0;
  std::vector<ExactSum> sums_;
};

// A statistic whose cells are sums of some terms.
class Summed {
 public:
  struct Totals {
    BigNumber weight;  // the rows, if there are no weights
    std::vector<BigNumber> terms;
  };

  virtual ~Summed() = default;
  // Needs find_segments.
  virtual void total(Segments segments, Totals& totals) = 0;
};

class RowSums : public Stored<TermSums>, public Summed {
 public:
  // The schema is empty, or one field: the actual or the prediction.
  RowSums(std::string_view name, KeySchema schema, std::vector<RowTerm> terms, bool weighted);

  void total(Segments segments, Totals& totals) override;
  void add(const ScoredRows& batch) override;
  void encode(std::size_t cell, const Emit& emit) override;

 private:
  bool decode_cell(TermSums& cell, Fields values, StateValues& reader) override;

  std::vector<RowTerm> terms_;  // with weights, the first is the weight itself
  bool weighted_;
  std::vector<std::uint32_t> ids_;
  RowAmounts amounts_;
  std::vector<ShortAmount> short_amounts_;
};

}  // namespace stratfold
