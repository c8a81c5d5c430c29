// What time-split and time-fold are asked to do.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "split/calendar/span.hpp"
#include "split/calendar/stamp.hpp"

namespace stratfold {

// The time after "from:". Eight digits are a date or a number, as the table's times are.
struct GivenCut {
  Stamp stamp;
  std::string text;

  bool is_number() const { return stamp.shape.allows(Reading::number); }
  bool is_date() const {
    return stamp.shape.allows(Reading::iso) || stamp.shape.allows(Reading::eight_digits);
  }
};

struct TimeRequest {
  using Cuts = std::variant<std::vector<Span>, std::vector<GivenCut>>;

  Cuts cuts;  // one for each fold, or for each part but the first; the earliest first
  std::optional<Span> gap = {};
  std::optional<Span> window = {};
  std::vector<std::string> parts = {};  // the earliest first; for folds, the two of each
  bool folds = false;
  bool counts_seconds = false;  // the times are read by %s, so a number can give a cut

  // Those of the cuts, the gap and the window.
  std::vector<Span> spans() const {
    std::vector<Span> all;
    if (const auto* own = std::get_if<std::vector<Span>>(&cuts)) all = *own;
    for (const std::optional<Span>& span : {gap, window}) {
      if (span) all.push_back(*span);
    }
    return all;
  }
};

}  // namespace stratfold
