// Cuts a table by time, and makes sure that no part is empty. The plan is then printed, or put to use.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/report/report.hpp"
#include "split/methods/method.hpp"
#include "split/time/request.hpp"
#include "split/time/timeline.hpp"

namespace stratfold {

class TimePlan {
 public:
  // Throws Error for bad input, for a request that does not suit the times, and for an empty part. Only a
  // plan that is `counted` can be printed.
  TimePlan(Table& table, Handle<TimeColumn> column, const TimeRequest& request, bool counted,
           Observer& observer);

  void print(Output& output, const ReportStyle& style) const;
  // It has a round for each fold, or only for `fold`, counted from 0. The plan must outlive it.
  std::unique_ptr<Method> method(std::optional<std::size_t> fold) const;

 private:
  std::vector<Period> settle_periods();
  std::vector<Period> lay_periods() const;
  Time time_of(const GivenCut& cut) const;
  Diagnostic why_empty(std::size_t period) const;
  [[noreturn]] void refuse_empty(std::size_t period) const;
  void warn_of_calendar(const std::vector<Span>& spans, Observer& observer);

  const TimeRequest& request_;
  Timeline timeline_;
  std::vector<Period> periods_;  // of each part, fold by fold
  Segments segments_;
  std::vector<TimeSummary> contents_;  // of each period
  bool leaves_rows_out_ = false;
};

}  // namespace stratfold
