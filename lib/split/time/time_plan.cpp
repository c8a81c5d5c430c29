#include "split/time/time_plan.hpp"

#include <array>
#include <functional>

namespace stratfold {
namespace {

// One thread's Tagger. It remembers the group of each of its thread's keys.
class SegmentFinder {
 public:
  explicit SegmentFinder(const TimePlan& plan) : plan_(plan) {}

  void operator()(const Rows& rows, std::span<Tag> tags) {
    std::ranges::fill(tags, no_tag);
    const TimeSegments& segments = plan_.segments;
    const auto visit = [&](auto group_of) {
      for_each_time(rows, plan_.column, plan_.form.reading,
                    [&](std::size_t row, const Time& time) { tags[row] = segments.of(time, group_of(row)); });
    };
    if (!plan_.has_groups()) return visit([](std::size_t /*row*/) { return 0U; });
    groups_.resize(rows.keys().size(), unknown);
    find_new_groups(rows);
    // In a loop of its own, so that the misses of the cache overlap.
    const std::uint32_t* const ids = rows.keys().ids();
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows.status(row) == RowStatus::full) segments.prefetch(groups_[ids[row]]);
    }
    visit([&](std::size_t row) { return groups_[ids[row]]; });
  }

 private:
  static constexpr std::uint32_t unknown = ~std::uint32_t{0};

  void find_new_groups(const Rows& rows) {
    sought_.clear();
    std::string key;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::uint32_t id = rows.keys().ids()[row];
      if (rows.status(row) != RowStatus::full || groups_[id] != unknown) continue;
      groups_[id] = 0;  // until the loop below, so that the key is sought only once
      key.clear();
      rows.keys().append_key(id, key);
      plan_.group_numbers.prefetch(sought_.emplace_back(id, digest_of(plan_.respeller(key))).second);
    }
    for (const auto& [id, digest] : sought_) {
      const std::optional<std::uint32_t> group = plan_.group_numbers.find(digest);
      if (!group) throw_changed(plan_.table.file(rows.file()).name());
      groups_[id] = *group;
    }
  }

  const TimePlan& plan_;
  std::vector<std::uint32_t> groups_;
  std::vector<std::pair<std::uint32_t, Digest>> sought_;  // the keys that are new in a batch
};

// A split, or one fold: each segment is in one part at most.
class OneRoundMethod final : public Method {
 public:
  OneRoundMethod(const TimePlan& plan, std::size_t fold)
      : plan_(plan), parts_(plan.segments.size(), no_part) {
    const std::size_t parts = plan.request.parts.size();
    for (std::size_t round = 0; round < plan.rounds.size(); ++round) {
      if (plan.rounds[round].fold != fold) continue;
      for (std::size_t part = 0; part < parts; ++part) {
        const auto [first, end] = plan.segments.of_period(round * parts + part);
        for (std::size_t segment = first; segment < end; ++segment) parts_[segment] = static_cast<Part>(part);
      }
    }
  }

  bool leaves_rows_out() const override { return plan_.leaves_rows_out; }
  Tagger tagger() const override { return plan_.tagger(); }
  bool assign(std::span<const Tag> tags, std::span<Part> parts) override {
    for (std::size_t row = 0; row < tags.size(); ++row) {
      if (tags[row] != no_tag) parts[row] = parts_[tags[row]];
    }
    return true;
  }

 private:
  const TimePlan& plan_;
  std::vector<Part> parts_;  // of each segment
};

// Several folds, of two parts each. A row costs only as much as the folds that it is in.
class AllFoldsMethod final : public Method {
 public:
  explicit AllFoldsMethod(const TimePlan& plan) : plan_(plan), candidates_(plan.segments.size()) {
    for (std::uint32_t round = 0; round < plan.rounds.size(); ++round) {
      for (Part part = 0; part < 2; ++part) {
        const auto [first, end] = plan.segments.of_period(std::size_t{2} * round + part);
        for (std::size_t segment = first; segment < end; ++segment) {
          RoundRange& range = candidates_[segment][part];
          range = {range.end == 0 ? round : range.first, round + 1};
        }
      }
    }
  }

  std::size_t rounds() const override { return plan_.request.rounds(); }
  Tagger tagger() const override { return plan_.tagger(); }
  bool assign(std::span<const Tag> tags, std::span<Part> parts) override {
    visit(tags, [&, folds = rounds()](const Membership& in) { parts[in.row * folds + in.round] = in.part; });
    return true;
  }
  bool list_parts(std::span<const Tag> tags, std::vector<Membership>& memberships) override {
    visit(tags, [&](const Membership& in) { memberships.push_back(in); });
    return true;
  }

 private:
  struct RoundRange {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };

  template <class Visit>
  void visit(std::span<const Tag> tags, Visit each) const {
    for (std::uint32_t row = 0; row < tags.size(); ++row) {
      if (tags[row] == no_tag) continue;
      for (Part part = 0; part < 2; ++part) {
        const auto [first, end] = candidates_[tags[row]][part];
        for (std::size_t round = first; round < end; ++round) {
          if (plan_.segments.in_period(tags[row], 2 * round + part))
            each({row, plan_.rounds[round].fold, part});
        }
      }
    }
  }

  const TimePlan& plan_;
  // For each segment and part, from the first of the plan's rounds that has it there to the last. Steps of
  // months can leave out a round between them.
  std::vector<std::array<RoundRange, 2>> candidates_;
};

}  // namespace

Tagger TimePlan::tagger() const {
  return SegmentFinder(*this);
}

void print_plan(const TimePlan& plan, Output& output, const ReportStyle& style) {
  const TimeRequest& request = plan.request;
  const TimeStyle& times = plan.form.style;
  const std::vector<std::string> names = plan.table.key_names(IfMissing::never);
  std::vector<ReportColumn> columns = key_columns("group", names.size(), names, ColumnKind::group);
  if (request.folds) columns.push_back({"fold", ColumnKind::key});
  columns.insert(columns.end(), {{"part", ColumnKind::key},
                                 {"n", ColumnKind::main_result},
                                 {"first", ColumnKind::detail},
                                 {"last", ColumnKind::detail}});
  Report report(output, style, std::move(columns));
  for (std::size_t period = 0; period < plan.contents.size(); ++period) {
    const auto [group, fold] = plan.rounds[period / request.parts.size()];
    const auto& [rows, extent] = plan.contents[period];
    if (plan.has_groups()) report.key(plan.groups[group]);
    if (request.folds) report.number(std::to_string(fold + 1));
    report.text(request.parts[period % request.parts.size()]);
    report.integer(rows);
    for (const Time& time : {extent.first, extent.last})
      times.numbers ? report.number(times.text(time)) : report.text(times.text(time));
  }
  report.finish();
}

std::unique_ptr<Method> make_method(const TimePlan& plan, std::optional<std::size_t> fold) {
  if (fold || plan.request.rounds() == 1) return std::make_unique<OneRoundMethod>(plan, fold.value_or(0));
  return std::make_unique<AllFoldsMethod>(plan);
}

}  // namespace stratfold
