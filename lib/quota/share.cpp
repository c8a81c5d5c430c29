#include "quota/share.hpp"

#include "base/exact/number.hpp"

namespace stratfold {
namespace {

std::optional<Fraction> parse_value(std::string_view text) {
  Decimal value;
  if (parse_decimal(text, DecimalMark::point, value) != NumberFault::none) return std::nullopt;
  return to_big(to_number(value)).fraction();
}

}  // namespace

std::string Size::text() const {
  if (!is_share) return fraction_text(amount);
  const Fraction percent = amount * Fraction{100};
  return terminating_text(percent).value_or(fraction_text(percent) + "%");
}

std::optional<Fraction> parse_share(std::string_view text) {
  const bool percent_sign = text.ends_with('%');
  if (percent_sign) text.remove_suffix(1);
  const std::size_t slash = text.find('/');
  const auto numerator = parse_value(text.substr(0, slash));
  const auto denominator = slash == text.npos ? Fraction{1} : parse_value(text.substr(slash + 1));
  if (!numerator || !denominator || denominator->numerator <= 0) return std::nullopt;
  return *numerator / *denominator / Fraction{percent_sign || slash == text.npos ? 100 : 1};
}

}  // namespace stratfold
