#include "diag/number_fault.hpp"

#include "text/ascii.hpp"
#include "text/message.hpp"
#include "text/unicode.hpp"

namespace stratfold {
namespace {

bool parses(std::string_view text, DecimalMark mark) {
  Decimal value;
  return parse_decimal(text, mark, value) == NumberFault::none;
}

// What follows "is not a number".
std::string cause_and_cure(std::string_view text, const NumberContext& context) {
  const std::string_view or_missing = context.may_be_missing ? ", or list it in --na" : "";
  const std::string or_text_cure = context.text_cure.empty() ? "" : concat(", or ", context.text_cure);
  std::string word = lower_ascii(text);
  word.erase(0, word.find_first_not_of("+-"));
  if (word == "inf" || word == "infinity") return concat(" with an exact value; fix the row", or_missing);
  if (text.empty())
    return concat("; fill it in",
                  context.may_be_missing ? ", or give --na an empty item, as in --na ,NA" : "");
  if (text.starts_with('#')) return concat(" but a spreadsheet's error; fix the cell", or_missing);
  const bool has_digits = std::any_of(text.begin(), text.end(), is_digit);
  if (has_digits && (text.starts_with("\u2212") || text.starts_with('(') || text.ends_with('-'))) {
    return "; write a negative number with a leading hyphen-minus, as in -12";
  }
  if (!is_ascii(text) && parses(trim(fold_appearance(text)), context.mark)) {
    return ": it has full-width or invisible characters; write it in plain ASCII";
  }
  if (!has_digits) return concat("; fix the row", or_missing, or_text_cure);
  if (context.mark == DecimalMark::comma && parses(text, DecimalMark::point)) {
    return " under --decimal-comma, where a point groups digits in threes; drop that flag or write a comma";
  }
  if (context.mark != DecimalMark::comma && parses(text, DecimalMark::comma)) {
    return concat(" as it stands; pass --decimal-comma", context.comma_delimited ? " -d ','" : "",
                  " if the comma is the decimal mark, or remove the digit grouping");
  }
  if (text.find_first_not_of("0123456789+-.,' ") == text.npos && text.find_first_of(",' ") != text.npos) {
    return ": its digits are grouped; save it without thousands separators";
  }
  return "; remove any unit, sign or text from it" + or_text_cure;
}

}  // namespace

std::string describe_number_fault(std::string_view text, NumberFault fault, const NumberContext& context) {
  if (fault == NumberFault::too_many_digits) return quote(text) + " has over 1,000 digits; round it";
  if (fault == NumberFault::exponent_too_large)
    return quote(text) + " has an exponent outside -1000..1000; rescale the column";
  return concat(quote(text), " is not a number", cause_and_cure(text, context));
}

}  // namespace stratfold
