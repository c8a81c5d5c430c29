#include "base/exact/integer.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <numeric>
#include <stdexcept>

#include "base/exact/powers.hpp"

namespace stratfold {

// Expression templates are off: with them, `auto sum = a + b` holds references instead of a value.
using Wide =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

namespace {

// Lehmer's algorithm (Knuth, volume 2, 4.5.2 L). Boost's own gcd finds one bit a step up to 1.74, and can
// loop for ever from 1.75 to 1.77.
Wide lehmer_gcd(Wide u, Wide v) {
  if (u < v) u.swap(v);
  while (v != 0) {
    if (msb(u) < 64) return std::gcd(u.convert_to<std::uint64_t>(), v.convert_to<std::uint64_t>());
    // Euclid's steps on the leading bits, for as long as the rest cannot change a quotient.
    const auto shift = msb(u) - 61;
    auto x = (u >> shift).convert_to<std::int64_t>();
    auto y = (v >> shift).convert_to<std::int64_t>();
    std::int64_t a = 1;
    std::int64_t b = 0;
    std::int64_t c = 0;
    std::int64_t d = 1;
    while (y + c != 0 && y + d != 0) {
      const std::int64_t quotient = (x + a) / (y + c);
      if (quotient != (x + b) / (y + d)) break;
      a = std::exchange(c, a - quotient * c);
      b = std::exchange(d, b - quotient * d);
      x = std::exchange(y, x - quotient * y);
    }
    Wide next = b == 0 ? u % v : u * c + v * d;
    u = b == 0 ? std::move(v) : u * a + v * b;
    v = std::move(next);
  }
  return u;
}

}  // namespace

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
  return Big::narrow(Wide(value));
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
  if (operation == 'g') return Big::narrow(lehmer_gcd(abs(x), abs(y)));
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
  Wide root;
  bit_set(root, msb(square) / 2 + 1);
  for (;;) {
    Wide next = (root + square / root) >> 1;
    if (next >= root) return Big::narrow(std::move(root));
    root = std::move(next);
  }
}

}  // namespace stratfold
