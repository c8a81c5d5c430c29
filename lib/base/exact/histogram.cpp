#include "base/exact/histogram.hpp"

namespace stratfold {
namespace {

constexpr std::size_t large_run = std::size_t{1} << 18;

}  // namespace

void Histogram::add(const Ordinal& value, std::uint64_t rows) {
  rows_ += rows;
  if (!value.tail.empty()) return long_.add({value, rows});
  if (runs_.empty()) runs_.emplace_back();
  runs_.front().add({value.key() << rows_bits | rows});
}

void Histogram::merge(Histogram&& other) {
  rows_ += other.rows_;
  long_.merge(std::move(other.long_));
  for (Multiset<Entry>& run : other.runs_) {
    if (runs_.empty() || run.size() >= large_run) {
      runs_.push_back(std::move(run));
    } else {
      runs_.front().merge(std::move(run));
    }
  }
  other = {};
}

void Histogram::settle() {
  for (Multiset<Entry>& run : runs_) run.sort();
  long_.sort();
}

Histogram::Cursor::Cursor(Histogram& histogram) {
  histogram.settle();
  for (const Multiset<Entry>& run : histogram.runs_) runs_.emplace_back(run.entries());
  long_ = histogram.long_.entries();
  next();
}

void Histogram::Cursor::next() {
  Uint128 least = ~Uint128{0};
  for (const std::span<const Entry>& run : runs_) least = std::min(least, run.front().key());
  // An entry without a tail comes before those with the same key and one.
  if (!long_.empty() && long_.front().key() < least) [[unlikely]] {
    value_ = long_.front().value;
    rows_ = long_.front().rows();
    long_ = long_.subspan(1);
    return;
  }
  value_.magnitude = static_cast<int>(least >> 64 & 0xffff) - Ordinal::magnitude_bias;
  value_.lead = static_cast<std::uint64_t>(least);
  value_.tail.clear();
  std::uint64_t rows = 0;
  bool any_ended = false;
  for (std::span<const Entry>& run : runs_) {
    const std::size_t here = run.front().key() == least;
    rows += run.front().rows() & -here;
    run = run.subspan(here);
    any_ended |= run.empty();
  }
  rows_ = rows;
  if (any_ended) std::erase_if(runs_, [](const std::span<const Entry>& run) { return run.empty(); });
}

}  // namespace stratfold
