#include "score/statistics/value_pairs.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>

#include "base/diag/diagnostic.hpp"
#include "base/exact/bucket_sort.hpp"

namespace stratfold {
namespace {

constexpr std::size_t most_ranked_pairs = std::size_t{1} << 31;

// Calls visit(rows, values) for each pair, always in the same order.
template <class Visit>
void for_each_pair(const ValuePairs& pairs, Visit visit) {
  OrdinalPair values;
  for (const LargeVector<ValuePairs::Short>& run : pairs.runs()) {
    for (const ValuePairs::Short& pair : run) {
      for (const std::size_t side : {0U, 1U}) {
        values[side].magnitude = pair.magnitudes[side];
        values[side].lead = pair.leads[side];
      }
      visit(std::uint64_t{pair.rows}, values);
    }
  }
  for (const ValuePairs::Long& pair : pairs.long_pairs()) visit(pair.rows, pair.values);
}

// A value without its tail, and then the number of its pair.
struct NumberedValue {
  Uint128 bits;

  static NumberedValue of(const Ordinal& value, std::size_t pair) { return {value.key() << 32 | pair}; }
  Uint128 key() const { return bits >> 32; }
  std::uint32_t pair() const { return static_cast<std::uint32_t>(bits); }
  bool operator<(const NumberedValue& other) const { return key() < other.key(); }
};

}  // namespace

void ValuePairs::add(const OrdinalPair& values, std::uint64_t rows) {
  rows_ += rows;
  if (!values[0].tail.empty() || !values[1].tail.empty() || rows >> 32 != 0)
    return long_.push_back({values, rows});
  if (runs_.empty()) runs_.emplace_back();
  runs_.back().push_back(
      {{values[0].lead, values[1].lead},
       {static_cast<std::int16_t>(values[0].magnitude), static_cast<std::int16_t>(values[1].magnitude)},
       static_cast<std::uint32_t>(rows)});
}

void ValuePairs::merge(ValuePairs&& other) {
  rows_ += other.rows_;
  std::ranges::move(other.runs_, std::back_inserter(runs_));
  std::ranges::move(other.long_, std::back_inserter(long_));
  other = {};
}

void PairedValues::add(const ScoredRows& batch) {
  ValuePairs* const cells = cells_by_segment(batch);
  batch.for_each_known([&](std::size_t row) {
    cells[batch.segments[row]].add(
        {Ordinal::of(batch.actual_values[row]), Ordinal::of(batch.predicted_values[0][row])}, 1);
  });
}

// In order, and each distinct pair once, so that a state does not depend on the threads.
void PairedValues::encode(std::size_t cell, const Emit& emit) {
  std::vector<ValuePairs::Long> pairs;
  for_each_pair((*this)[cell], [&](std::uint64_t rows, const OrdinalPair& values) {
    pairs.push_back({values, rows});
  });
  if (pairs.empty()) return emit({"0", "0", "0"});
  std::ranges::sort(pairs, {}, &ValuePairs::Long::values);
  std::uint64_t rows = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto& [actual, predicted] = pairs[i].values;
    rows += pairs[i].rows;
    if (i + 1 < pairs.size() && pairs[i + 1].values == pairs[i].values) continue;
    emit({std::to_string(std::exchange(rows, 0)), canonical_text(actual.decimal()),
          canonical_text(predicted.decimal())});
  }
}

bool PairedValues::decode_cell(ValuePairs& cell, Fields values, StateValues& reader) {
  const std::optional<std::uint64_t> count = reader.rows(values[0]);
  const std::optional<Ordinal> actual = reader.value(values[1]);
  const std::optional<Ordinal> predicted = reader.value(values[2]);
  if (!count || !actual || !predicted) return false;
  if (*count > 0) cell.add({*actual, *predicted}, *count);
  return true;
}

PairRanks::PairRanks(const std::vector<Part>& parts) {
  for (const auto& [part, block] : parts) {
    for (const LargeVector<ValuePairs::Short>& run : part->runs()) size_ += run.size();
    size_ += part->long_pairs().size();
    block_rows_.resize(block + 1);
    block_rows_[block] += part->rows();
    rows_ += part->rows();
  }
  if (size_ > most_ranked_pairs)
    throw Error(Diagnostic{"spearman ranks at most 2^31 rows at once", {"score a sample"}});
  orders_ = {order_of(parts, 0), order_of(parts, 1)};
  pairs_.reserve(size_);
  for (const Part& part : parts)
    for_each_pair(*part.pairs, [&](std::uint64_t rows, const OrdinalPair& /*values*/) {
      pairs_.push_back({rows, part.block, 0});
    });
}

std::vector<PairRanks::Step> PairRanks::order_of(const std::vector<Part>& parts, std::size_t side) const {
  LargeVector<NumberedValue> values;
  values.reserve(size_);
  std::unordered_map<std::size_t, std::string_view> tails;
  for (const auto& [part, block] : parts) {
    for_each_pair(*part, [&](std::uint64_t /*rows*/, const OrdinalPair& pair) {
      if (!pair[side].tail.empty()) tails[values.size()] = pair[side].tail;
      values.push_back(NumberedValue::of(pair[side], values.size()));
    });
  }
  {
    LargeVector<NumberedValue> spare(size_);
    bucket_sort<NumberedValue>(values, spare);
  }

  const auto tail_of = [&](const NumberedValue& value) {
    const auto found = tails.empty() ? tails.end() : tails.find(value.pair());
    return found == tails.end() ? std::string_view() : found->second;
  };
  std::vector<Step> order;
  order.reserve(size_);
  for (auto begin = values.begin(), end = begin; begin != values.end(); begin = end) {
    while (end != values.end() && end->key() == begin->key()) ++end;
    if (!tails.empty()) std::ranges::sort(begin, end, {}, tail_of);
    for (auto value = begin; value != end; ++value)
      order.push_back(
          {value->pair() & ~(1U << 31), value + 1 == end || tail_of(value[0]) != tail_of(value[1])});
  }
  return order;
}

template <class Visit>
BigNumber PairRanks::visit_ranks(std::size_t side, std::size_t block, Visit visit) {
  const std::vector<Step>& order = orders_[side];
  // Those below less those above, for a tie of no rows.
  auto balance = -static_cast<std::int64_t>(rows_ - (block < block_rows_.size() ? block_rows_[block] : 0));
  std::int64_t tied = 0;
  ExactSum squares;
  for (std::size_t first = 0, i = 0; i < order.size(); ++i) {
    const Pair& coming = pairs_[order[std::min(i + 32, order.size() - 1)].pair];
    __builtin_prefetch(&coming.rows);
    __builtin_prefetch(&coming.actual_rank);  // may be in the next line of the cache
    if (const Pair& pair = pairs_[order[i].pair]; pair.block != block)
      tied += static_cast<std::int64_t>(pair.rows);
    if (!order[i].ends_tie) continue;
    const std::int64_t rank = balance + tied;
    squares.add_product({Int128{tied} * rank}, {rank});
    for (; first <= i; ++first) {
      if (Pair& pair = pairs_[order[first].pair]; pair.block != block) visit(pair, rank);
    }
    balance += 2 * std::exchange(tied, 0);
  }
  return squares.value();
}

PairRanks::Sums PairRanks::sums_without(std::size_t block) {
  Sums sums;
  ExactSum products;
  sums.squares[0] = visit_ranks(0, block, [](Pair& pair, std::int64_t rank) { pair.actual_rank = rank; });
  sums.squares[1] = visit_ranks(1, block, [&](const Pair& pair, std::int64_t rank) {
    products.add_product({Int128{pair.rows} * pair.actual_rank}, {rank});
  });
  sums.products = products.value();
  return sums;
}

}  // namespace stratfold
