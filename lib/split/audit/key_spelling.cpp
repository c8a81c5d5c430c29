#include "split/audit/key_spelling.hpp"

#include <algorithm>

#include "base/text/ascii.hpp"

namespace stratfold {
namespace {

// Spreadsheets turn to an exponent at twelve digits.
constexpr int least_rounded_digits = 12;
constexpr int most_plain_zeros = 40;

// Most keys are words, sentences or plain whole numbers, and cost only this test.
bool may_be_odd_number(std::string_view value) {
  if (value.empty() || is_letter(value.front())) return false;
  const auto rules_out = [](char c) { return is_letter(c) && to_lower(c) != 'e'; };
  return is_digits(value) ? value.front() == '0' : std::ranges::none_of(value, rules_out);
}

std::string plain_spelling(const Decimal& number) {
  if (number.exponent <= 0 || number.exponent > most_plain_zeros) return canonical_text(number);
  return concat(number.negative ? "-" : "", number.digits,
                std::string(static_cast<std::size_t>(number.exponent), '0'));
}

bool looks_rounded(std::string_view value, const Decimal& number) {
  return number.exponent > 0 &&
         static_cast<int>(number.digits.size()) + number.exponent >= least_rounded_digits &&
         value.find('+', 1) != value.npos;
}

}  // namespace

std::optional<OddSpelling> KeySpellingCheck::operator()(const IdentityColumn& key, std::size_t row,
                                                        const Spelling& spelling) {
  bool any_odd = false;
  for (std::size_t column = 0; column < key.width() && !any_odd; ++column)
    any_odd = may_be_odd_number(key.value(row, column, scratch_));
  if (!any_odd) return std::nullopt;

  OddSpelling doubts;
  joined_.clear();
  for (std::size_t column = 0; column < key.width(); ++column) {
    const std::string_view value = key.value(row, column, scratch_);
    if (is_digits(value)) {
      joined_ += value.substr(std::min(value.find_first_not_of('0'), value.size() - 1));
    } else if (Decimal number; spelling.parse_number(value, number)) {
      doubts.rounded |= looks_rounded(value, number);
      joined_ += plain_spelling(number);
    } else {
      joined_ += value;
    }
    joined_ += value_end;
  }
  if (const Digest plain = digest_of(joined_); !spelling.is_loose() && plain != key.identities()[row].digest)
    doubts.plain = plain;
  return doubts.plain || doubts.rounded ? std::optional(doubts) : std::nullopt;
}

}  // namespace stratfold
