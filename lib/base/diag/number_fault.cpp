#include "base/diag/number_fault.hpp"

#include "base/text/ascii.hpp"
#include "base/text/message.hpp"
#include "base/text/unicode.hpp"

namespace stratfold {
namespace {

bool parses(std::string_view text, DecimalMark mark) {
  Decimal value;
  return parse_decimal(text, mark, value) == NumberFault::none;
}

// The problem is what follows "is not a number".
Diagnostic cause_and_cure(std::string_view text, const NumberContext& context) {
  const Cure fix_or_list = context.may_be_missing ? "list it in --na if it means missing" : "fix the row";
  std::string word = lower_ascii(text);
  word.erase(0, word.find_first_not_of("+-"));
  if (word == "inf" || word == "infinity") return {" with an exact value", {"fix the row"}};
  if (text.empty())
    return {"",
            {context.may_be_missing ? "give --na an empty item, as in --na ,NA, if that means missing"
                                    : "fill it in"}};
  if (text.starts_with('#')) return {" but a spreadsheet's error", {"fix the cell"}};

  const bool has_digits = std::any_of(text.begin(), text.end(), is_digit);
  if (has_digits && (text.starts_with('(') || text.ends_with('-')))
    return {"", {"write a negative number with a leading minus, as in -12"}};
  if (!is_ascii(text) && parses(trim(fold_appearance(text)), context.mark))
    return {": it has full-width, typographic or invisible characters", {"write it in plain ASCII"}};
  if (context.mark == DecimalMark::comma && parses(text, DecimalMark::point))
    return {" under --decimal-comma, where a point groups digits in threes",
            {"drop that flag", "write a comma"}};
  if (context.mark != DecimalMark::comma && parses(text, DecimalMark::comma)) {
    return {" as it stands",
            {pass("--decimal-comma",
                  concat(context.comma_delimited ? " -d ','" : "", " if the comma is the decimal mark")),
             "remove the digit grouping"}};
  }
  if (has_digits && text.find_first_not_of("0123456789+-.,' ") == text.npos &&
      text.find_first_of(",' ") != text.npos)
    return {": its digits are grouped", {"save it without thousands separators"}};
  Cures cures{has_digits ? "remove any unit, sign or text from it" : fix_or_list};
  if (!has_digits && !context.text_cure.empty()) cures.emplace_back(std::string(context.text_cure));
  return {"", cures};
}

}  // namespace

Diagnostic diagnose_number(std::string_view text, NumberFault fault, const NumberContext& context) {
  if (fault == NumberFault::too_many_digits) return {quote(text) + " has over 1,000 digits", {"round it"}};
  if (fault == NumberFault::exponent_too_large)
    return {quote(text) + " has an exponent outside -1000..1000", {"rescale the column"}};
  Diagnostic diagnostic = cause_and_cure(text, context);
  diagnostic.problem.insert(0, quote(text) + " is not a number");
  return diagnostic;
}

}  // namespace stratfold
