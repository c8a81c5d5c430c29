// The quick parser must agree with the plain one, and every form of a number must lead back to the same
// value.
#include "base/diag/number_fault.hpp"
#include "base/exact/ordinal.hpp"
#include "base/exact/quick_number.hpp"
#include "fuzz.hpp"
#include "quota/share.hpp"

namespace stratfold::testing {

void fuzz_one(std::string_view input) {
  const auto mark = static_cast<DecimalMark>(choose(input, 3));
  Decimal value;
  const NumberFault fault = parse_decimal(input, mark, value);

  const std::string padded = std::string(16, '7').append(input) + "77777777";
  const std::string_view text(padded.data() + 16, input.size());
  const char point = mark == DecimalMark::point ? '.' : ',';
  for (const bool any : {false, true}) {
    Number quick;
    bool marked = false;
    if (any ? parse_any_spelling(text.begin(), text.end(), point, quick, marked)
            : parse_quickly(text.begin(), text.end(), point, quick, marked)) {
      require(fault == NumberFault::none && to_decimal(quick) == value);
      require(Ordinal::of(quick) == Ordinal::of(to_number(value)));
    }
  }
  if (const auto share = parse_share(input);
      share && input.size() < 20 && input.find_first_of("eE") == input.npos) {
    require(parse_share(Size{*share}.text()) == share);
  }
  if (fault != NumberFault::none) return require(!diagnose_number(input, fault, {mark}).cures.empty());

  const Number number = to_number(value);
  require(to_decimal(to_big(number)) == value);
  require(Ordinal::of(number).decimal() == value);
  Decimal again;
  require(parse_decimal(canonical_text(value), DecimalMark::point, again, {1000, 2000}) ==
              NumberFault::none &&
          again == value);
}

}  // namespace stratfold::testing
