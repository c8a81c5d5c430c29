// Cuts each group as if it were the whole table, from a list of its times.
#include <algorithm>
#include <array>
#include <cstring>

#include "base/io/threads.hpp"
#include "split/time/plan_checks.hpp"
#include "split/time/time_plan.hpp"
#include "table/lint/names.hpp"
#include "table/rows/accumulate.hpp"

namespace stratfold {
namespace {

// The times of one group, by every reading that they allow. Each is a byte that gives its reading and its
// size, and then as many bytes as it needs: 8 for a date from 1678 to 2261.
class PackedTimes {
 public:
  void add(const Stamp& stamp) {
    ++rows_;
    add(stamp.shape.reading, stamp.time);
    if (stamp.shape.other != Reading::none) add(stamp.shape.other, stamp.by(stamp.shape.other));
  }
  void merge(PackedTimes&& other) {
    rows_ += other.rows_;
    bytes_ += std::exchange(other.bytes_, {});
  }
  std::uint64_t rows() const { return rows_; }

  void unpack(Reading reading, std::vector<Time>& times) const {
    times.clear();
    for (const char* at = bytes_.data(); at != bytes_.data() + bytes_.size();) {
      const auto head = take<std::uint8_t>(at);
      const auto size = static_cast<Size>(head % (1U << size_bits));
      const Time time = size == Size::nanos_64    ? Time{take<std::int64_t>(at)}
                        : size == Size::nanos_128 ? Time{take<Int128>(at)}
                                                  : take<Time>(at);
      if (static_cast<Reading>(head >> size_bits) == reading) times.push_back(time);
    }
  }

 private:
  enum class Size : std::uint8_t { nanos_64, nanos_128, whole };
  static constexpr unsigned size_bits = 2;

  void add(Reading reading, const Time& time) {
    const auto narrow = static_cast<std::int64_t>(time.nanos);
    if (time.rest != 0) return put(reading, Size::whole, time);
    narrow == time.nanos ? put(reading, Size::nanos_64, narrow) : put(reading, Size::nanos_128, time.nanos);
  }
  template <class Value>
  void put(Reading reading, Size size, const Value& value) {
    const auto head =
        static_cast<std::uint8_t>(static_cast<unsigned>(reading) << size_bits | static_cast<unsigned>(size));
    std::array<char, sizeof head + sizeof value> packed{};
    std::memcpy(packed.data(), &head, sizeof head);
    std::memcpy(packed.data() + sizeof head, &value, sizeof value);
    bytes_.append(packed.data(), packed.size());
  }
  template <class Value>
  static Value take(const char*& at) {
    Value value{};
    std::memcpy(&value, std::exchange(at, at + sizeof value), sizeof value);
    return value;
  }

  std::uint64_t rows_ = 0;
  std::string bytes_;
};

// The first pass. It settles the plan's form.
Tally<PackedTimes> read_groups(TimePlan& plan, Observer& observer) {
  struct Worker {
    Handle<TimeColumn> column;
    ShapeCounts shapes = {};

    void add(const Rows& rows) {
      survey_times(
          rows, column, shapes, [&](std::size_t row) { return rows.use(row) == Use::full; },
          [](Reading /*reading*/, const Time& /*time*/, std::size_t /*row*/) {});
    }
    void merge(Worker&& other) { shapes.merge(other.shapes); }
  };
  Table& table = plan.table;
  Workers<Worker> workers(table, [&] { return Worker{plan.column}; });
  const auto bind = [&](const Rows& rows) {
    return [stamps = rows.column(plan.column).stamps()](PackedTimes& times, std::size_t row) {
      times.add(stamps[row]);
    };
  };
  Tally<PackedTimes> groups = accumulate<PackedTimes>(table, bind, workers.pass());
  plan.form = settle_times(workers.merged()->shapes, table, observer);
  warn_of_missing(table.notes().missing, observer);
  plan.respeller = review_names(groups, separate_spaces("group", 0, table.key_fields(IfMissing::never)),
                                table.request().label_checks(), observer);
  return groups;
}

// One group's times in order, and where they are cut.
class GroupCuts {
 public:
  explicit GroupCuts(const TimePlan& plan) : plan_(plan) {}

  void lay(const PackedTimes& packed) {
    packed.unpack(plan_.form.reading, times_);
    if (!std::ranges::is_sorted(times_)) std::sort(times_.begin(), times_.end());
    const auto nth_latest = [this](std::uint64_t n, const Time& limit) {
      const std::size_t before = rows_before(limit);
      return n == 0 ? limit : n > before ? Time::min() : times_[before - n];
    };
    periods_ =
        lay_periods(plan_.request, {times_.size(), times_.empty() ? Time() : times_.back(), nth_latest});
  }

  std::span<const Period> periods() const { return periods_; }
  TimeSummary within(const Period& period) const {
    const std::size_t first = rows_before(period.from);
    const std::size_t end = rows_before(period.until);
    return first < end ? TimeSummary{end - first, {times_[first], times_[end - 1]}} : TimeSummary();
  }
  // The first of a fold's periods that holds no row.
  std::optional<std::size_t> empty_period(std::size_t fold) const {
    const std::size_t parts = plan_.request.parts.size();
    for (std::size_t period = fold * parts; period < (fold + 1) * parts; ++period) {
      if (rows_before(periods_[period].until) <= rows_before(periods_[period].from)) return period;
    }
    return std::nullopt;
  }
  // For a group that has a time.
  bool last_unit_is_short() const {
    const std::optional<Time> shortfall = shortfall_of_last_unit(plan_, times_.back());
    return shortfall && std::ranges::adjacent_find(times_, [&](const Time& earlier, const Time& later) {
                          return *shortfall <= later - earlier;
                        }) == times_.end();
  }
  // For a fold that has an empty period.
  Diagnostic describe_empty(std::size_t fold) const {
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
};

PlanPiece lay_groups(const TimePlan& plan, std::span<const PackedTimes> groups, std::size_t first,
                     std::size_t end, bool counted) {
  const std::size_t parts = plan.request.parts.size();
  PlanPiece piece;
  GroupCuts cuts(plan);
  std::vector<Period> kept;
  for (auto group = static_cast<std::uint32_t>(first); group < end; ++group) {
    cuts.lay(groups[group]);
    kept.clear();
    bool is_left_out = false;
    for (std::uint16_t fold = 0; fold < plan.request.rounds(); ++fold) {
      if (cuts.empty_period(fold)) {
        if (!std::exchange(is_left_out, true)) piece.left_out.add({1, {group, fold}});
        continue;
      }
      piece.rounds.push_back({group, fold});
      for (const Period& period : cuts.periods().subspan(fold * parts, parts)) {
        const TimeSummary contents = cuts.within(period);
        kept.push_back(period);
        piece.rows_in_parts += contents.rows;
        if (counted) piece.contents.push_back(contents);
      }
    }
    piece.segments.add_group(kept);
    if (!kept.empty() && cuts.last_unit_is_short()) piece.short_ended.add({1, {group, 0}});
  }
  return piece;
}

// Throws Error for a fold that no group is in, and warns of the rest.
void review_groups(const TimePlan& plan, std::span<const PackedTimes> groups, const OddGroups& left_out,
                   const OddGroups& short_ended, Observer& observer) {
  GroupCuts cuts(plan);
  const auto about = [&](std::string_view summary, std::size_t group, const Diagnostic& detail) {
    return Diagnostic{concat(summary, ": in ", quote_key(plan.groups[group]), ", ", detail.problem),
                      detail.cures};
  };
  std::vector<bool> filled(plan.request.rounds());
  for (const TimePlan::Round& round : plan.rounds) filled[round.fold] = true;
  if (const auto empty = std::ranges::find(filled, false); empty != filled.end()) {
    cuts.lay(groups.front());
    const auto fold = static_cast<std::size_t>(empty - filled.begin());
    throw Error(
        about("no group has rows for every part", 0, cuts.describe_empty(fold)).at(plan.table.name()));
  }
  const auto share = [&](const OddGroups& odd) {
    return concat(odd.count, " of ", count_of(groups.size(), "group"));
  };
  if (left_out.count > 0) {
    cuts.lay(groups[left_out.first.group]);
    observer.warn(about(concat(share(left_out), left_out.count == 1 ? " is" : " are", " in no part",
                               plan.request.rounds() > 1 ? " of some fold" : ""),
                        left_out.first.group, cuts.describe_empty(left_out.first.fold)));
  }
  warn_of_utc_days(plan, observer);
  if (short_ended.count > 0) {
    cuts.lay(groups[short_ended.first.group]);
    observer.warn(about(concat(share(short_ended), short_ended.count == 1 ? " ends" : " end", " early"),
                        short_ended.first.group,
                        describe_short_last_unit(plan, cuts.within({}).extent.last)));
  }
}

}  // namespace

TimePlan plan_each_group(Table& table, Handle<TimeColumn> column, const TimeRequest& request, bool counted,
                         Observer& observer) {
  TimePlan plan{table, request, column, {}};
  const Tally<PackedTimes> groups = read_groups(plan, observer);
  for (const Span& span : request.spans()) check_span(span, plan.form, table);
  plan.groups = groups.keys();
  for (std::size_t group = 0; group < groups.size(); ++group)
    plan.group_numbers.add(digest_of(plan.groups[group]));

  std::vector<PlanPiece> pieces(std::min(table.threads(), groups.size()));
  run_side_by_side(pieces.size(), [&](std::size_t i) {
    const auto start_of = [&](std::size_t piece) { return groups.size() * piece / pieces.size(); };
    pieces[i] = lay_groups(plan, groups.cells(), start_of(i), start_of(i + 1), counted);
  });
  std::uint64_t rows_in_parts = 0;
  OddGroups left_out;
  OddGroups short_ended;
  for (PlanPiece& piece : pieces) {
    plan.rounds.insert(plan.rounds.end(), piece.rounds.begin(), piece.rounds.end());
    plan.segments.add_groups(piece.segments);
    plan.contents.insert(plan.contents.end(), piece.contents.begin(), piece.contents.end());
    rows_in_parts += piece.rows_in_parts;
    left_out.add(piece.left_out);
    short_ended.add(piece.short_ended);
    piece = {};
  }
  plan.leaves_rows_out = rows_in_parts < plan.form.rows || plan.form.has_other_forms;
  review_groups(plan, groups.cells(), left_out, short_ended, observer);
  return plan;
}

}  // namespace stratfold
