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
    return stamp.shape.allows(Reading::iso) || stamp.shape.allows(Reading::eight_digits) ||
           stamp.shape.allows(Reading::quarter);
  }
};

struct TimeRequest {
  using Cuts = std::variant<std::vector<Span>, std::vector<GivenCut>>;

  Cuts cuts;  // one for each fold, or for each part but the first; the earliest first
  std::optional<Span> gap = {};
  std::optional<Span> window = {};
  std::optional<Span> step = {};        // between folds, of the kind of their horizon, which is the default
  std::vector<std::string> parts = {};  // the earliest first; for folds, the two of each
  bool folds = false;
  bool counts_seconds = false;  // the times are read by %s, so a number can give a cut

  // Null if the cuts are given by from:.
  const std::vector<Span>* cut_spans() const { return std::get_if<std::vector<Span>>(&cuts); }
  // A row has a part in each fold, or just one part.
  std::uint16_t rounds() const { return folds ? static_cast<std::uint16_t>(cut_spans()->size()) : 1; }
  // The gap, the window and the step.
  std::vector<Span> other_spans() const {
    std::vector<Span> all;
    for (const std::optional<Span>& span : {gap, window, step}) {
      if (span) all.push_back(*span);
    }
    return all;
  }
  // Those of the cuts, and then the others.
  std::vector<Span> spans() const {
    std::vector<Span> all = other_spans();
    if (cut_spans()) all.insert(all.begin(), cut_spans()->begin(), cut_spans()->end());
    return all;
  }
};

}  // namespace stratfold
