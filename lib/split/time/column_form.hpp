// Settles how a column of times is to be read, from the shapes of all its values.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <unordered_set>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "split/calendar/stamp.hpp"
#include "table/records/chunk.hpp"

namespace stratfold {

// What a whole column has turned out to be.
struct ColumnForm {
  Reading reading = Reading::none;  // none if no row has a time
  TimeStyle style;
  std::uint64_t rows = 0;        // that have a time
  std::string example;           // the first of their values
  std::string moved_day;         // the first whose date in UTC is not the one written, if any is
  std::string moved_month;       // the same for its month
  bool has_other_forms = false;  // --skip-bad has passed over rows for the form of their times
  bool offsets_differ = false;
  std::optional<NumberDates> number_dates = {};  // if the times are plain numbers that all look like dates
  std::optional<std::string> periods =
      {};  // the column's name, if the times are the integers of pandas' periods
};

class ShapeCounts {
 public:
  // Gives a diagnostic the file and line of a place.
  using Locate = std::function<Diagnostic(const Diagnostic&, Place)>;

  // Rows come in the order of the input. `sighting()` gives the row's place and text, if they are needed.
  template <class Sighting>
  void add(const Stamp& stamp, Sighting sighting) {
    if (common_looks_ != 0 && stamp.shape.allows(Reading::number)) {
      common_looks_ &= stamp.shape.looks;
      if (common_looks_ != 0) datelike_.insert(static_cast<std::int64_t>(stamp.by(Reading::number).nanos));
    }
    for (Kind& kind : kinds_) {
      if (kind.shape != stamp.shape) continue;
      kind.offsets_differ |= stamp.offset != kind.offset;
      ++kind.rows;
      return;
    }
    auto [place, text] = sighting();
    kinds_.push_back({stamp.shape, 1, place, std::move(text), stamp.offset});
  }
  void merge(const ShapeCounts& other);

  // Throws Error unless the values have one form, and say how to read it. Under `skip_bad` a form that most
  // of them have will do, and the others draw a warning.
  ColumnForm settle(bool skip_bad, const Locate& locate, Observer& observer) const;

 private:
  struct Kind {
    StampShape shape;
    std::uint64_t rows;
    Place first;
    std::string text;
    std::int32_t offset;
    bool offsets_differ = false;
  };
  using Kinds = std::vector<Kind>;

  static Reading order_of_days(const Kinds& kinds, Reading day_first, const Locate& locate);
  static void doubt_stray_number(const Kinds& kinds, const Locate& locate, Observer& observer);
  static void doubt_two_decimal_marks(const Kinds& kinds, Observer& observer);
  Kinds of_one_form(bool skip_bad, const Locate& locate, Observer& observer) const;

  Kinds kinds_;  // by their first places
  // The forms of date that every number fits; and while there are any, the distinct values in billionths.
  std::uint8_t common_looks_ = 0xff;
  std::unordered_set<std::int64_t> datelike_;
};

}  // namespace stratfold
