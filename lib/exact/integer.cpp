#include "exact/integer.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <stdexcept>

#include "exact/powers.hpp"

namespace stratfold {

// Expression templates are off: with them, `auto sum = a + b` holds references instead of a value.
using Wide =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

struct Integer::Big {
  Wide value;

  static const Wide& of(const Integer& integer, Wide& spare) {
    if (integer.big_) return integer.big_->value;
    spare = integer.small_;
    return spare;
  }

  static Integer narrow(Wide wide) {
    using Limits = std::numeric_limits<std::int64_t>;
    if (wide >= Limits::min() && wide <= Limits::max()) return wide.convert_to<std::int64_t>();
    Integer result;
    result.big_.reset(new Big{std::move(wide)});
    return result;
  }
};

void Integer::DeleteBig::operator()(Big* big) const {
  delete big;
}

Integer::BigPointer Integer::copy_big() const {
  return BigPointer(new Big(*big_));
}

Integer Integer::from_128(Int128 value) {
  if (value == static_cast<std::int64_t>(value)) return static_cast<std::int64_t>(value);
  const Wide high = static_cast<std::int64_t>(value >> 64);
  return Big::narrow(high * (Wide(1) << 64) + static_cast<std::uint64_t>(value));
}

// Boost's own parser would read "025" as octal.
std::optional<Integer> Integer::parse(std::string_view digits) {
  if (digits.empty()) return std::nullopt;
  Integer result;
  while (!digits.empty()) {
    const std::size_t length = std::min<std::size_t>(digits.size(), max_short_power);
    std::int64_t piece = 0;
    for (const char digit : digits.substr(0, length)) {
      if (digit < '0' || digit > '9') return std::nullopt;
      piece = piece * 10 + (digit - '0');
    }
    result = result * powers_of_ten[length] + piece;
    digits.remove_prefix(length);
  }
  return result;
}

Integer Integer::power_of_ten(int exponent) {
  if (exponent < 0) throw std::logic_error("negative power of ten");
  if (exponent <= max_short_power) return short_power(exponent);
  return Big::narrow(boost::multiprecision::pow(Wide(10), static_cast<unsigned>(exponent)));
}

std::string Integer::to_string() const {
  return big_ ? big_->value.str() : std::to_string(small_);
}

std::uint64_t Integer::to_count() const {
  if (big_ || small_ < 0) throw std::logic_error("not a count: " + to_string());
  return static_cast<std::uint64_t>(small_);
}

Integer Integer::apply(char operation, const Integer& a, const Integer& b) {
  Wide spare_a;
  Wide spare_b;
  const Wide& x = Big::of(a, spare_a);
  const Wide& y = Big::of(b, spare_b);
  if (operation == '+') return Big::narrow(x + y);
  if (operation == '-') return Big::narrow(x - y);
  if (operation == '*') return Big::narrow(x * y);
  if (operation == 'g') return Big::narrow(boost::multiprecision::gcd(x, y));
  if (y <= 0) throw std::logic_error("the divisor is not positive");
  Wide quotient;
  Wide remainder;
  divide_qr(x, y, quotient, remainder);
  if (remainder < 0) {
    --quotient;
    remainder += y;
  }
  return Big::narrow(std::move(operation == '/' ? quotient : remainder));
}

int Integer::compare(const Integer& a, const Integer& b) {
  Wide spare_a;
  Wide spare_b;
  return Big::of(a, spare_a).compare(Big::of(b, spare_b));
}

// Newton's method from above; Boost's sqrt finds one bit a step.
Integer Integer::square_root() const {
  if (*this < 0) throw std::logic_error("square root of a negative number");
  if (*this == 0) return 0;
  Wide spare;
  const Wide& square = Big::of(*this, spare);
  Wide root = Wide(1) << (msb(square) / 2 + 1);
  for (;;) {
    Wide next = (root + square / root) >> 1;
    if (next >= root) return Big::narrow(std::move(root));
    root = std::move(next);
  }
}

}  // namespace stratfold
