// Plain numbers that may be meant for dates, such as 31012024, and whether it matters how they are read.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "split/calendar/time.hpp"

namespace stratfold {

struct NumberDateForm {
  std::uint8_t look;        // its bit among a number's looks
  std::string_view digits;  // what each of them stands for: the day, the month or the year; or the point
  std::string_view format;  // for --time-format
  std::string_view when;    // that is the right format
  bool has_century = true;

  bool is_among(std::uint8_t looks) const { return (looks & look) != 0; }
  bool is_monthly() const { return digits.find('d') == digits.npos; }
};

// The likeliest first.
constexpr std::array<NumberDateForm, 7> number_date_forms{{
    {1, "yyyymm", "%Y%m", " if they are months"},
    {2, "mm.yyyy", "%m.%Y", " if they are months"},
    {4, "ddmmyyyy", "%d%m%Y", " if the day comes first"},
    {8, "mmddyyyy", "%m%d%Y", " if the month comes first"},
    {16, "ddmmyy", "%d%m%y", " if the day comes first", false},
    {32, "yymmdd", "%y%m%d", " if the year comes first", false},
    {64, "mmddyy", "%m%d%y", " if the month comes first", false},
}};
// Set among a number's looks if it fits some form only once a leading zero is restored.
constexpr std::uint8_t looks_cut_in_front = 128;

// A number's looks: the bits of all the forms that its text fits.
std::uint8_t looks_of_number(std::string_view text);

// The distinct numbers of a column, which all fit some forms.
class NumberDates {
 public:
  // The numbers are in billionths. `lost_zero` says whether any is cut in front.
  NumberDates(std::vector<std::int64_t> numbers, std::uint8_t looks, bool lost_zero);

  // Whether dates would fall on other sides of these bounds than the numbers do, or of any if none are known.
  // `subtracts` says that a span is a difference of two numbers.
  bool would_cut_otherwise(const std::optional<std::vector<Time>>& bounds, bool subtracts) const;
  Cures cures() const;

 private:
  std::vector<std::int64_t> numbers_;  // in order
  std::vector<NumberDateForm> forms_;
  bool lost_zero_;
};

}  // namespace stratfold
