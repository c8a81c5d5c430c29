#include "score/statistics/statistic.hpp"

#include "base/exact/histogram.hpp"
#include "base/text/ascii.hpp"

namespace stratfold {

std::optional<std::uint64_t> StateValues::rows(std::string_view digits) {
  const std::optional<std::uint64_t> count = parse_count(digits);
  if (!count || *count >= Histogram::max_rows - rows_) return std::nullopt;
  rows_ += *count;
  return count;
}

std::optional<BigNumber> StateValues::sum(std::string_view text, bool may_be_negative) {
  // Weighted sums of squares of the largest and smallest numbers that a table may hold stay inside these.
  constexpr NumberLimits limits{15'000, 7'000};
  if (parse_decimal(text, DecimalMark::point, decimal_, limits) != NumberFault::none) return std::nullopt;
  if (decimal_.negative && !may_be_negative) return std::nullopt;
  return to_big(to_number(decimal_));
}

std::optional<Ordinal> StateValues::value(std::string_view text) {
  constexpr int reach = max_number_exponent + max_number_digits;
  if (parse_decimal(text, DecimalMark::point, decimal_, {2 * reach + 1, reach}) != NumberFault::none)
    return std::nullopt;
  if (std::ssize(decimal_.digits) + decimal_.exponent > reach + max_number_digits) return std::nullopt;
  return Ordinal::of(to_number(decimal_));
}

std::string state_text(const BigNumber& value) {
  return canonical_text(to_decimal(value));
}

Statistic::Range Statistic::cells_of(std::string_view segment) const {
  const auto segment_of = [&](std::uint32_t cell) { return key_prefix(keys()[cell], segment_fields_); };
  Range range;
  for (auto above = static_cast<std::uint32_t>(keys().size()); range.begin < above;) {
    const std::uint32_t middle = range.begin + (above - range.begin) / 2;
    segment_of(middle) < segment ? range.begin = middle + 1 : above = middle;
  }
  for (range.end = range.begin; range.end < keys().size() && segment_of(range.end) == segment;) ++range.end;
  return range;
}

void Statistic::find_segments(const StringList& segments, std::size_t fields) {
  segment_fields_ = fields;
  ranges_.assign(segments.size(), {});
  const StringList& all = keys();
  std::uint32_t cell = 0;
  for (std::size_t segment = 0; segment < segments.size(); ++segment) {
    const std::string_view key = segments[segment];
    ranges_[segment] = {cell, cell};
    for (; cell < all.size(); ++cell) {
      const int order = key_prefix(all[cell], fields).compare(key);
      if (order > 0) break;
      ranges_[segment].end = cell + 1;
      if (order < 0) ranges_[segment].begin = cell + 1;
    }
  }
}

std::optional<std::uint64_t> Statistic::number(std::size_t cell, std::size_t index) const {
  return parse_count(field(cell, index));
}

}  // namespace stratfold
