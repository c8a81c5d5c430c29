#include "exact/histogram.hpp"

#include <bit>
#include <cstdlib>

#include "exact/powers.hpp"

namespace stratfold {
namespace {

constexpr int lead_digits = 19;
constexpr std::size_t large_run = std::size_t{1} << 18;
constexpr int magnitude_offset = 4096;  // above any exponent plus digits that a number may have

void complement(std::string& digits) {
  for (char& digit : digits) digit = static_cast<char>('0' + '9' - digit);
}

int count_digits(std::uint64_t value) {
  const int estimate = static_cast<int>(std::bit_width(value)) * 1233 >> 12;  // 1233 / 4096 is about log10(2)
  return estimate + (estimate <= max_short_power && std::cmp_greater_equal(value, short_power(estimate)));
}

}  // namespace

Ordinal Ordinal::of(const Number& value) {
  Ordinal result;
  bool negative = value.units < 0;
  if (value.wide) {
    const std::string& digits = value.wide->digits;
    negative = value.wide->negative;
    result.magnitude = magnitude_offset + static_cast<int>(digits.size()) + value.wide->exponent;
    for (std::size_t i = 0; i < lead_digits; ++i) {
      result.lead = result.lead * 10 + static_cast<unsigned>(i < digits.size() ? digits[i] - '0' : 0);
    }
    if (digits.size() > lead_digits) result.tail = digits.substr(lead_digits);
  } else if (value.units != 0) {
    const auto units = static_cast<std::uint64_t>(std::abs(value.units));
    const int digits = count_digits(units);
    result.magnitude = magnitude_offset + digits - value.scale;
    result.lead = units * static_cast<std::uint64_t>(short_power(lead_digits - digits));
  }
  if (negative) {
    result.magnitude = -result.magnitude;
    // A longer negative value is smaller, so one with a tail must come before the same lead without.
    result.lead = ~result.lead - !result.tail.empty();
    if (!result.tail.empty()) {
      complement(result.tail);
      result.tail += ':';
    }
  }
  return result;
}

Decimal Ordinal::decimal() const {
  if (magnitude == 0) return {};
  Decimal result{.negative = magnitude < 0, .digits = tail};
  if (result.negative && !tail.empty()) {
    result.digits.pop_back();
    complement(result.digits);
  }
  result.digits.insert(0, std::to_string(result.negative ? ~(lead + !tail.empty()) : lead));
  result.digits.resize(result.digits.find_last_not_of('0') + 1);
  result.exponent = std::abs(magnitude) - magnitude_offset - static_cast<int>(result.digits.size());
  return result;
}

void Histogram::add(const Ordinal& value, std::uint64_t rows) {
  rows_ += rows;
  if (!value.tail.empty()) {
    long_[value] += rows;
    return;
  }
  if (runs_.empty()) runs_.emplace_back();
  runs_.front().add({value.lead, static_cast<std::int16_t>(value.magnitude), rows & (max_rows - 1)});
}

void Histogram::merge(Histogram&& other) {
  rows_ += other.rows_;
  for (const auto& [value, rows] : other.long_) long_[value] += rows;
  for (Run& run : other.runs_) {
    if (runs_.empty() || run.entries.size() >= large_run) {
      runs_.push_back(std::move(run));
    } else {
      for (const Entry& entry : run.entries) runs_.front().add(entry);
    }
  }
  other = {};
}

void Histogram::Run::add(Entry entry) {
  if (entries.size() == entries.capacity() && entries.size() >= 64) {
    compact();
    if (entries.size() > entries.capacity() / 2) entries.reserve(entries.capacity() * 2);
  }
  entries.push_back(entry);
}

void Histogram::Run::compact() {
  if (sorted == entries.size()) return;
  const auto in_order = [](const Entry& a, const Entry& b) { return less(a, b); };
  const auto fresh = entries.begin() + static_cast<std::ptrdiff_t>(sorted);
  std::sort(fresh, entries.end(), in_order);
  std::inplace_merge(entries.begin(), fresh, entries.end(), in_order);
  std::size_t last = 0;
  for (std::size_t i = 1; i < entries.size(); ++i) {
    if (less(entries[last], entries[i])) {
      entries[++last] = entries[i];
    } else {
      entries[last].rows = (std::uint64_t{entries[last].rows} + entries[i].rows) & (max_rows - 1);
    }
  }
  entries.resize(sorted = last + 1);
}

Histogram::Cursor::Cursor(Histogram& histogram)
    : histogram_(&histogram), positions_(histogram.runs_.size()), long_(histogram.long_.begin()) {
  for (Run& run : histogram.runs_) run.compact();
  next();
}

void Histogram::Cursor::next() {
  const auto head = [&](std::size_t run) {
    const std::vector<Entry>& entries = histogram_->runs_[run].entries;
    return positions_[run] < entries.size() ? &entries[positions_[run]] : nullptr;
  };
  const Entry* least = nullptr;
  for (std::size_t run = 0; run < positions_.size(); ++run) {
    if (head(run) && (!least || less(*head(run), *least))) least = head(run);
  }
  if (least) {
    value_.magnitude = least->magnitude;
    value_.lead = least->lead;
    value_.tail.clear();
  }
  if (long_ != histogram_->long_.end() && (!least || long_->first < value_)) {
    value_ = long_->first;
    rows_ = long_++->second;
    return;
  }
  rows_ = 0;
  for (std::size_t run = 0; run < positions_.size(); ++run) {
    if (!head(run) || less(*least, *head(run))) continue;
    rows_ += head(run)->rows;
    ++positions_[run];
  }
}

}  // namespace stratfold
