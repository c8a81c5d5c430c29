// Cuts each group as if it were the whole table, from a list of its times.
#include <algorithm>
#include <atomic>
#include <memory_resource>

#include "base/io/threads.hpp"
#include "split/time/packed_times.hpp"
#include "split/time/plan_checks.hpp"
#include "split/time/time_plan.hpp"
#include "table/lint/names.hpp"
#include "table/rows/accumulate.hpp"

namespace stratfold {
namespace {

// One thread's share of the first pass.
class GroupReader {
 public:
  GroupReader(Handle<TimeColumn> column, std::pmr::memory_resource& arena) : bind_{column, &arena} {}

  void add(const Rows& rows) {
    survey_times(
        rows, bind_.column, shapes, [&](std::size_t row) { return rows.status(row) == RowStatus::full; },
        [](Reading /*reading*/, const Time& /*time*/, std::size_t /*row*/) {});
    cells_.add(rows);
  }
  void finish(const Rows& rows) { cells_.finish(rows); }
  void merge(GroupReader&& other) {
    shapes.merge(other.shapes);
    cells_.merge(std::move(other.cells_));
  }
  Tally<PackedTimes> take_groups() { return std::move(cells_.tally); }

  ShapeCounts shapes;

 private:
  struct Bind {
    Handle<TimeColumn> column;
    std::pmr::memory_resource* arena;

    auto operator()(const Rows& rows) const {
      return [stamps = rows.column(column).stamps(), own = arena](PackedTimes& times, std::size_t row) {
        times.add(stamps[row], *own);
      };
    }
  };

  Bind bind_;
  CellWorker<PackedTimes, Bind> cells_{bind_};
};

using Arenas = std::vector<std::pmr::monotonic_buffer_resource>;  // one for each thread

// The first pass. It settles the plan's form.
Tally<PackedTimes> read_groups(TimePlan& plan, Arenas& arenas, Observer& observer) {
  Table& table = plan.table;
  std::atomic<std::size_t> arenas_taken = 0;
  const auto reader = fold_rows(table, [&] { return GroupReader(plan.column, arenas[arenas_taken++]); });
  Tally<PackedTimes> groups = reader->take_groups();
  plan.form = settle_times(reader->shapes, table, observer);
  warn_of_missing(table.notes().missing, observer);
  plan.respeller =
      review_names(groups, separate_spaces(NameKind::group, 0, table.key_fields(IfMissing::never)),
                   table.label_checks(), observer);
  return groups;
}

// One group's times in order, and where they are cut.
class GroupCuts {
 public:
  explicit GroupCuts(const TimePlan& plan) : plan_(plan) {}

  void load(const PackedTimes& packed) {
    packed.unpack(plan_.form.reading, times_);
    if (!std::ranges::is_sorted(times_)) std::sort(times_.begin(), times_.end());
  }
  void lay(std::optional<std::size_t> only_fold) {
    first_fold_ = only_fold.value_or(0);
    const auto nth_latest = [this](std::uint64_t n, const Time& limit) {
      const std::size_t before = rows_before(limit);
      return n == 0 ? limit : n > before ? Time::min() : times_[before - n];
    };
    periods_ = lay_periods(plan_.request,
                           {times_.size(), times_.empty() ? Time() : times_.back(), nth_latest}, only_fold);
  }

  // A fold must be among those that were laid.
  std::span<const Period> periods(std::size_t fold) const {
    const std::size_t parts = plan_.request.parts.size();
    return std::span(periods_).subspan((fold - first_fold_) * parts, parts);
  }
  TimeSummary within(const Period& period) const {
    const std::size_t first = rows_before(period.from);
    const std::size_t end = rows_before(period.until);
    return first < end ? TimeSummary{end - first, {times_[first], times_[end - 1]}} : TimeSummary();
  }
  // The first of a fold's periods that holds no row.
  std::optional<std::size_t> empty_period(std::size_t fold) const {
    const std::size_t parts = plan_.request.parts.size();
    const std::size_t first = (fold - first_fold_) * parts;
    for (std::size_t period = first; period < first + parts; ++period) {
      if (rows_before(periods_[period].until) <= rows_before(periods_[period].from)) return period;
    }
    return std::nullopt;
  }
  bool fills(std::size_t fold) {
    lay(fold);
    return !empty_period(fold);
  }
  // These two are for a group that has a time.
  const Time& latest() const { return times_.back(); }
  bool last_unit_is_short() const {
    const std::optional<Time> shortfall = shortfall_of_last_unit(plan_, times_.back());
    return shortfall && std::ranges::adjacent_find(times_, [&](const Time& earlier, const Time& later) {
                          return *shortfall <= later - earlier;
                        }) == times_.end();
  }
  // For a fold that has an empty period.
  Diagnostic describe_empty(std::size_t fold) {
    lay(std::nullopt);
    if (times_.empty()) return {"no time has the form of the others", {"write all the times in one form"}};
    return describe_empty_part(plan_, periods_, empty_period(fold).value(), within({}));
  }

 private:
  std::size_t rows_before(const Time& time) const {
    if (time == Time::min() || time == Time::max()) return time == Time::min() ? 0 : times_.size();
    return static_cast<std::size_t>(std::ranges::lower_bound(times_, time) - times_.begin());
  }

  const TimePlan& plan_;
  std::vector<Time> times_;
  std::vector<Period> periods_;
  std::size_t first_fold_ = 0;  // of the periods
};

// The groups that have something wrong with them.
struct OddGroups {
  std::uint64_t count = 0;
  TimePlan::Round first = {};

  void add(const OddGroups& later) {
    if (count == 0) first = later.first;
    count += later.count;
  }
};

// The cuts of a run of groups, which one thread lays.
struct PlanPiece {
  std::vector<TimePlan::Round> rounds;
  TimeSegments segments;
  std::vector<TimeSummary> contents;
  std::uint64_t rows_in_parts = 0;
  OddGroups left_out;
  OddGroups short_ended;
  OddGroups half_empty;  // those of them whose last span is less than half full
};

PlanPiece lay_groups(const TimePlan& plan, std::span<const PackedTimes> groups, std::size_t first,
                     std::size_t end, bool counted, std::optional<std::size_t> only_fold) {
  const std::size_t end_fold = only_fold ? *only_fold + 1 : plan.request.rounds();
  PlanPiece piece;
  GroupCuts cuts(plan);
  std::vector<Period> kept;
  for (auto group = static_cast<std::uint32_t>(first); group < end; ++group) {
    if (group % PackedTimes::most_fetched == 0) PackedTimes::fetch(groups.subspan(group));
    cuts.load(groups[group]);
    cuts.lay(only_fold);
    kept.clear();
    bool is_left_out = false;
    for (auto fold = static_cast<std::uint16_t>(only_fold.value_or(0)); fold < end_fold; ++fold) {
      if (cuts.empty_period(fold)) {
        if (!std::exchange(is_left_out, true)) piece.left_out.add({1, {group, fold}});
        continue;
      }
      piece.rounds.push_back({group, fold});
      for (const Period& period : cuts.periods(fold)) {
        const TimeSummary contents = cuts.within(period);
        kept.push_back(period);
        piece.rows_in_parts += contents.rows;
        if (counted) piece.contents.push_back(contents);
      }
    }
    piece.segments.add_group(kept);
    if (kept.empty() || !cuts.last_unit_is_short()) continue;
    piece.short_ended.add({1, {group, 0}});
    if (is_less_than_half_full(plan, cuts.latest())) piece.half_empty.add({1, {group, 0}});
  }
  return piece;
}

// The first fold that no group is in, whether or not the plan has all the folds.
std::optional<std::size_t> first_empty_fold(const TimePlan& plan, std::span<const PackedTimes> groups,
                                            bool has_all_folds) {
  std::vector<bool> filled(plan.request.rounds());
  for (const TimePlan::Round& round : plan.rounds) filled[round.fold] = true;
  std::vector<std::size_t> empty;
  for (std::size_t fold = 0; fold < filled.size(); ++fold) {
    if (!filled[fold]) empty.push_back(fold);
  }
  // The groups that reach back to the earliest fold go first, since they are in most of the others too.
  GroupCuts cuts(plan);
  for (const bool reaches_back : {true, false}) {
    for (std::size_t group = 0; !has_all_folds && !empty.empty() && group < groups.size(); ++group) {
      cuts.load(groups[group]);
      if (cuts.fills(0) == reaches_back)
        std::erase_if(empty, [&](std::size_t fold) { return cuts.fills(fold); });
    }
    if (empty.empty() || empty.front() == 0) break;
  }
  return empty.empty() ? std::nullopt : std::optional(empty.front());
}

// Throws Error for a fold that no group is in, and doubts or warns of the rest.
void review_groups(const TimePlan& plan, std::span<const PackedTimes> groups, const OddGroups& left_out,
                   const OddGroups& short_ended, const OddGroups& half_empty,
                   std::optional<std::size_t> only_fold, Observer& observer) {
  GroupCuts cuts(plan);
  const auto about = [&](std::string_view summary, std::size_t group, const Diagnostic& detail) {
    return Diagnostic{concat(summary, ": in ", quote_key(plan.groups[group]), ", ", detail.problem),
                      detail.cures};
  };
  if (const std::optional<std::size_t> fold = first_empty_fold(plan, groups, !only_fold)) {
    cuts.load(groups.front());
    throw Error(
        about("no group has rows for every part", 0, cuts.describe_empty(*fold)).at(plan.table.name()));
  }
  const auto share = [&](const OddGroups& odd) {
    return concat(odd.count, " of ", count_of(groups.size(), "group"));
  };
  const auto describe_early = [&](const OddGroups& odd) {
    cuts.load(groups[odd.first.group]);
    return about(concat(share(odd), odd.count == 1 ? " ends" : " end", " early"), odd.first.group,
                 describe_short_last_unit(plan, cuts.latest()));
  };
  doubt_reading(plan, std::nullopt, observer);
  if (half_empty.count * 2 > groups.size()) {
    observer.doubt(Doubt::short_span, describe_early(half_empty));
  } else if (short_ended.count > 0) {
    observer.warn(describe_early(short_ended));
  }
  if (left_out.count > 0) {
    cuts.load(groups[left_out.first.group]);
    observer.warn(about(concat(share(left_out), left_out.count == 1 ? " is" : " are", " in no part",
                               plan.request.rounds() == 1 ? ""
                               : only_fold                ? " of this fold"
                                                          : " of some fold"),
                        left_out.first.group, cuts.describe_empty(left_out.first.fold)));
  }
}

}  // namespace

TimePlan plan_each_group(Table& table, Handle<TimeColumn> column, const TimeRequest& request, bool counted,
                         std::optional<std::size_t> only_fold, Observer& observer) {
  TimePlan plan{table, request, column, {}};
  Arenas arenas(table.threads());
  const Tally<PackedTimes> groups = read_groups(plan, arenas, observer);
  for (const Span& span : request.spans()) check_span(span, plan.form, table);
  plan.groups = groups.keys();
  for (std::size_t group = 0; group < groups.size(); ++group)
    plan.group_numbers.add(digest_of(plan.groups[group]));

  std::vector<PlanPiece> pieces(std::min(table.threads(), groups.size()));
  run_side_by_side(pieces.size(), [&](std::size_t i) {
    const auto start_of = [&](std::size_t piece) { return groups.size() * piece / pieces.size(); };
    pieces[i] = lay_groups(plan, groups.cells(), start_of(i), start_of(i + 1), counted, only_fold);
  });
  std::uint64_t rows_in_parts = 0;
  OddGroups left_out;
  OddGroups short_ended;
  OddGroups half_empty;
  for (PlanPiece& piece : pieces) {
    plan.rounds.insert(plan.rounds.end(), piece.rounds.begin(), piece.rounds.end());
    plan.segments.add_groups(piece.segments);
    plan.contents.insert(plan.contents.end(), piece.contents.begin(), piece.contents.end());
    rows_in_parts += piece.rows_in_parts;
    left_out.add(piece.left_out);
    short_ended.add(piece.short_ended);
    half_empty.add(piece.half_empty);
    piece = {};
  }
  plan.leaves_rows_out = rows_in_parts < plan.form.rows || plan.form.has_other_forms;
  review_groups(plan, groups.cells(), left_out, short_ended, half_empty, only_fold, observer);
  return plan;
}

}  // namespace stratfold
