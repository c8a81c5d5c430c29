// An integer of any size. Values that fit in 64 bits stay inline and cost no allocation; the rest is
// Boost.Multiprecision, which only integer.cpp includes.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/exact/int128.hpp"

namespace stratfold {

class Integer {
 public:
  Integer() = default;
  template <std::integral T>
  Integer(T value) : small_(static_cast<std::int64_t>(value)) {
    if (!std::in_range<std::int64_t>(value)) *this = from_128(value);
  }
  Integer(const Integer& other) : small_(other.small_), big_(other.big_ ? other.copy_big() : nullptr) {}
  Integer(Integer&&) noexcept = default;
  Integer& operator=(const Integer& other) { return *this = Integer(other); }
  Integer& operator=(Integer&&) noexcept = default;
  ~Integer() = default;

  static Integer from_128(Int128 value);
  // Decimal digits alone: no sign, no blanks. Leading zeros mean nothing.
  static std::optional<Integer> parse(std::string_view digits);
  static Integer power_of_ten(int exponent);

  std::string to_string() const;
  std::optional<std::int64_t> to_int64() const { return big_ ? std::nullopt : std::optional(small_); }
  // For a value known to be a count of rows; throws std::logic_error for any other.
  std::uint64_t to_count() const;

  friend Integer operator+(const Integer& a, const Integer& b) {
    std::int64_t sum = 0;
    if (a.big_ || b.big_ || __builtin_add_overflow(a.small_, b.small_, &sum)) return apply('+', a, b);
    return sum;
  }
  friend Integer operator-(const Integer& a, const Integer& b) {
    std::int64_t difference = 0;
    if (a.big_ || b.big_ || __builtin_sub_overflow(a.small_, b.small_, &difference)) return apply('-', a, b);
    return difference;
  }
  friend Integer operator*(const Integer& a, const Integer& b) {
    std::int64_t product = 0;
    if (a.big_ || b.big_ || __builtin_mul_overflow(a.small_, b.small_, &product)) return apply('*', a, b);
    return product;
  }
  // Division rounds toward minus infinity, so the remainder is never negative. The divisor must be positive.
  friend Integer operator/(const Integer& a, const Integer& b) {
    if (a.big_ || b.big_ || a.small_ < 0 || b.small_ <= 0) return apply('/', a, b);
    return a.small_ / b.small_;
  }
  friend Integer operator%(const Integer& a, const Integer& b) {
    if (a.big_ || b.big_ || a.small_ < 0 || b.small_ <= 0) return apply('%', a, b);
    return a.small_ % b.small_;
  }
  Integer operator-() const { return Integer() - *this; }
  Integer& operator+=(const Integer& other) { return *this = *this + other; }
  Integer& operator-=(const Integer& other) { return *this = *this - other; }

  friend std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
    return a.big_ || b.big_ ? compare(a, b) <=> 0 : a.small_ <=> b.small_;
  }
  friend bool operator==(const Integer& a, const Integer& b) { return std::is_eq(a <=> b); }

  friend Integer gcd(const Integer& a, const Integer& b) { return apply('g', a, b); }
  // The floor of the square root of a value that is not negative.
  Integer square_root() const;

 private:
  struct Big;
  struct DeleteBig {
    void operator()(Big* big) const;
  };
  using BigPointer = std::unique_ptr<Big, DeleteBig>;

  static Integer apply(char operation, const Integer& a, const Integer& b);
  static int compare(const Integer& a, const Integer& b);
  BigPointer copy_big() const;

  std::int64_t small_ = 0;
  BigPointer big_;  // set exactly when the value does not fit in small_
};

inline Integer abs(const Integer& value) {
  return value < 0 ? -value : value;
}

inline Integer divide_up(const Integer& dividend, const Integer& divisor) {
  return (dividend + divisor - 1) / divisor;
}

}  // namespace stratfold
