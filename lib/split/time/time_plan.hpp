// Where a table is cut by time, as a whole or group by group. The plan is then printed, or put to use.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/report/report.hpp"
#include "base/tally/digest_index.hpp"
#include "base/tally/respeller.hpp"
#include "split/methods/method.hpp"
#include "split/time/first_pass.hpp"
#include "split/time/segments.hpp"

namespace stratfold {

struct TimePlan {
  // A fold, or a whole split, that a group takes part in.
  struct Round {
    std::uint32_t group;
    std::uint16_t fold;  // from 0
  };

  Table& table;
  const TimeRequest& request;
  Handle<TimeColumn> column;
  ColumnForm form;

  // Under -g, the groups' keys in byte order, and the way from a row's key to its group's index. Otherwise
  // the table is group 0.
  StringList groups = {};
  DigestIndex group_numbers = {};
  Respeller respeller = {};

  std::vector<Round> rounds = {};
  TimeSegments segments = {};              // its periods are those of each part, round by round
  std::vector<TimeSummary> contents = {};  // of each period; only if the plan was counted
  bool leaves_rows_out = false;

  bool has_groups() const { return groups.size() > 0; }
  // Tags each row with its segment. The plan must outlive it.
  Tagger tagger() const;
};

// Both make the table's first pass, and throw Error for bad input, for a request that does not suit the
// times, and for a part that would be empty. Only a plan that is `counted` can be printed.
TimePlan plan_whole_table(Table& table, Handle<TimeColumn> column, const TimeRequest& request, bool counted,
                          Observer& observer);
// A row's group is its key. The request's cuts must be spans. With `only_fold`, the plan has no other.
TimePlan plan_each_group(Table& table, Handle<TimeColumn> column, const TimeRequest& request, bool counted,
                         std::optional<std::size_t> only_fold, Observer& observer);

void print_plan(const TimePlan& plan, Output& output, const ReportStyle& style);

// It has a round for each fold, or only for `fold`, counted from 0. The plan must outlive it.
std::unique_ptr<Method> make_method(const TimePlan& plan, std::optional<std::size_t> fold);

}  // namespace stratfold
