// Reads times by a user's format. strptime does the work, except for the codes that it lacks, passes over, or
// reads by the local time zone.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "split/calendar/stamp.hpp"

namespace stratfold {

class TimeFormat {
 public:
  // Throws UsageError for an unknown code, or for codes that would be read and then ignored.
  explicit TimeFormat(std::string text);

  // The reading is `given`, or none if the text does not fit, is no real time, or could be either of two.
  Stamp read(std::string_view text) const;
  // Why read() fails on this text.
  Diagnostic describe_fault(std::string_view text) const;
  bool has_any(std::string_view codes) const { return codes_.find_first_of(codes) != codes_.npos; }

 private:
  struct OwnCode {
    char code;
    std::string before;  // the start of `masked_`, up to this code
  };
  struct OwnFields;
  // Codes of numbers that touch, as in %d%m%Y, and so read one run of digits between them.
  struct TouchingCodes {
    std::size_t run;          // which of a value's runs of digits that is, from 0
    std::string widths;       // the full width of each code, as a digit
    std::size_t full_length;  // their sum
  };

  void find_touching_codes(std::string_view widths);
  Stamp read_greedily(std::string_view text) const;
  std::optional<Time> other_division(std::string_view text, const Time& time) const;
  bool take_own(char code, std::string_view& text, OwnFields& fields) const;
  void check_codes() const;

  std::string text_;
  std::string codes_;   // the letters of all its codes
  std::string masked_;  // with a placeholder in place of each code that is read here
  std::vector<OwnCode> own_codes_;
  std::vector<TouchingCodes> touching_;
};

}  // namespace stratfold
