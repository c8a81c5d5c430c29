// Reads times by a user's format. strptime does the work, except for the codes that it lacks, passes over, or
// reads by the local time zone.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "split/calendar/stamp.hpp"

namespace stratfold {

class TimeFormat {
 public:
  // Throws UsageError for an unknown code, or for codes that would be read and then ignored.
  explicit TimeFormat(std::string text);

  // The reading is `given`, or none if the text does not fit or is no real time.
  Stamp read(std::string_view text) const;
  const std::string& text() const { return text_; }
  bool has_any(std::string_view codes) const { return codes_.find_first_of(codes) != codes_.npos; }

 private:
  struct OwnCode {
    char code;
    std::string before;  // the start of `masked_`, up to this code
  };
  struct OwnFields;

  bool take_own(char code, std::string_view& text, OwnFields& fields) const;
  void check_codes() const;

  std::string text_;
  std::string codes_;   // the letters of all its codes
  std::string masked_;  // with a placeholder in place of each code that is read here
  std::vector<OwnCode> own_codes_;
};

}  // namespace stratfold
