#include "split/audit/time_order.hpp"

#include <array>
#include <unordered_map>

#include "base/text/ascii.hpp"
#include "split/audit/parts.hpp"

namespace stratfold {
namespace {

constexpr std::array<std::string_view, 3> stage_words{"train", "val", "test"};
using StageCounts = std::array<std::size_t, stage_words.size()>;

StageCounts count_stage_words(const std::string& name) {
  StageCounts counts{};
  for (std::size_t stage = 0; stage < counts.size(); ++stage) {
    for (std::size_t at = 0; (at = name.find(stage_words[stage], at)) != name.npos; ++at) ++counts[stage];
  }
  return counts;
}

bool has_word(const std::string& name, std::string_view word) {
  const auto is_word_at = [&](std::size_t at) {
    return at < name.size() && (is_letter(name[at]) || !is_ascii(name.substr(at, 1)));
  };
  for (std::size_t at = 0; (at = name.find(word, at)) != name.npos; ++at) {
    if ((at == 0 || !is_word_at(at - 1)) && !is_word_at(at + word.size())) return true;
  }
  return false;
}

// For each name, the first of the stage words that it holds. A word that all of them hold, as contest-train
// and contest-test do, counts only where nothing else does. The word dev stands for val, and holdout for
// test.
std::vector<std::optional<std::size_t>> stages_of(const std::vector<std::string>& names) {
  std::vector<StageCounts> counts;
  StageCounts common;
  common.fill(std::string::npos);
  for (const std::string& name : names) {
    counts.push_back(count_stage_words(lower_ascii(name)));
    for (std::size_t stage = 0; stage < common.size(); ++stage)
      common[stage] = std::min(common[stage], counts.back()[stage]);
  }
  std::vector<std::optional<std::size_t>> stages(names.size());
  const auto take_stages_above = [&](const StageCounts& least) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      for (std::size_t stage = 0; stage < least.size() && !stages[i]; ++stage) {
        if (counts[i][stage] > least[stage]) stages[i] = stage;
      }
    }
  };
  take_stages_above(common);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto has = [name = lower_ascii(names[i])](std::string_view word) { return has_word(name, word); };
    if (stages[i] || std::ranges::any_of(stage_words, has)) continue;
    if (has("dev") || has("holdout")) stages[i] = has("dev") ? 1 : 2;
  }
  take_stages_above({});
  return stages;
}

// Whether a time is too early to follow a part that ends at `end`.
bool is_too_early(const AuditRequest& request, const Time& time, const Time& end) {
  return (request.gap ? request.gap->duration()->before(time) : time) <= end;
}

// A group and a part may have the same name, so the two do not count alike.
Digest digest_of_stretch(const Digest& group, const Digest& part) {
  return {group.high + 2 * part.high, group.low + 2 * part.low};
}

}  // namespace

void EarlyRows::add(const Digest& group, const Digest& part, const Time& end_before) {
  stretches_.add(digest_of_stretch(group, part));
  ends_before_.push_back(end_before);
}

bool EarlyRows::has(const AuditRequest& request, const Rows& rows, std::size_t row,
                    const Digest& part) const {
  if (ends_before_.empty()) return false;
  const Stamp& stamp = rows.column(*request.time).stamps()[row];
  if (!stamp.shape.allows(reading_)) return false;
  const Digest group = request.group ? rows.column(*request.group).identities()[row].digest : Digest();
  const std::optional<std::uint32_t> stretch = stretches_.find(digest_of_stretch(group, part));
  return stretch && is_too_early(request, stamp.by(reading_), ends_before_[*stretch]);
}

void TimeOrder::Reach::add(const Moment& moment) {
  if (moment.time < first.time || (moment.time == first.time && moment.place < first.place)) first = moment;
  if (last.time < moment.time || (moment.time == last.time && moment.place < last.place)) last = moment;
}

Pass TimeOrder::work() {
  if (!request_.time) return {};
  return {.add = [this](std::size_t thread, const Rows& rows) { add(workers_[thread], rows); },
          .finish = [this](std::size_t thread, const Rows& rows) { name_parts(workers_[thread], rows); }};
}

std::uint32_t TimeOrder::find_stretch(Worker& worker, const Rows& rows, std::size_t row) const {
  const std::uint32_t part = part_id(request_, rows, row);
  if (!request_.group) {
    while (worker.stretches.size() <= part)
      worker.stretches.push_back({.part = next_id(worker.stretches.size())});
    return part;
  }
  const Digest& group = rows.column(*request_.group).identities()[row].digest;
  return worker.stretch_ids.find(group.low + part, group.high, [&] {
    worker.stretches.push_back({group, make_key(rows.batch().values_of(*request_.group, row)), part});
    return next_id(worker.stretches.size() - 1);
  });
}

void TimeOrder::add(Worker& worker, const Rows& rows) const {
  survey_times(
      rows, *request_.time, worker.shapes, [&](std::size_t row) { return is_in_a_part(rows, row); },
      [&](Reading reading, const Time& time, std::size_t row) {
        std::vector<Reach>& reaches = worker.times[reading];
        const std::size_t id = find_stretch(worker, rows, row);
        if (id >= reaches.size()) reaches.resize(id + 1);
        if (time < reaches[id].first.time || reaches[id].last.time < time)
          reaches[id].add({time, rows.batch().place(row)});
      });
  const TimeColumn& column = rows.column(*request_.time);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (column.is_unusual(row) && is_in_a_part(rows, row) && worker.untimed.count++ == 0)
      worker.untimed.first = rows.batch().place(row);
  }
}

void TimeOrder::name_parts(Worker& worker, const Rows& rows) const {
  worker.stretch_ids = {};
  for (const Stretch& stretch : worker.stretches) {
    while (worker.names.size() <= stretch.part)
      worker.names.push_back(part_name(table_, request_, rows, next_id(worker.names.size())));
  }
}

std::optional<Diagnostic> TimeOrder::describe_untimed_rows() const {
  Occurrences untimed;
  for (const Worker& worker : workers_) untimed.merge(worker.untimed);
  const std::uint64_t rows = untimed.count;
  if (rows == 0) return std::nullopt;
  return table_.at({concat(count_of(rows, "row has", "rows have"), " a part but no time, which leaves ",
                           rows == 1 ? "it" : "them", " out of the check of times")},
                   untimed.first);
}

// By group, and then in order of time. A part that has only rows without a label is added to `parts`.
std::vector<TimeOrder::Stretch> TimeOrder::merge_stretches(Reading reading, std::vector<std::string>& parts) {
  std::unordered_map<std::string, std::uint32_t> places;
  for (const std::string& part : parts) places.emplace(part_form(table_, request_, part), places.size());
  std::vector<Stretch> all;
  for (Worker& worker : workers_) {
    const std::vector<Reach>& reaches = worker.times[reading];
    for (std::size_t id = 0; id < reaches.size(); ++id) {
      if (reaches[id].first.time == Time::max()) continue;
      Stretch& stretch = all.emplace_back(std::move(worker.stretches[id]));
      const std::string& name = worker.names[stretch.part];
      const auto [place, is_new] = places.try_emplace(part_form(table_, request_, name), parts.size());
      if (is_new) parts.push_back(name);
      stretch.part = place->second;
      stretch.reach = reaches[id];
    }
    worker = {};
  }
  std::ranges::sort(all, {}, [](const Stretch& stretch) {
    return std::tie(stretch.group, stretch.part, stretch.reach.first.time, stretch.reach.first.place);
  });
  std::vector<Stretch> merged;
  for (Stretch& stretch : all) {
    if (merged.empty() || merged.back().group != stretch.group || merged.back().part != stretch.part) {
      merged.push_back(std::move(stretch));
    } else {
      for (const Moment& moment : {stretch.reach.first, stretch.reach.last}) merged.back().reach.add(moment);
    }
  }
  std::ranges::sort(merged, {}, [](const Stretch& stretch) {
    return std::tie(stretch.group, stretch.reach.first.time, stretch.reach.last.time,
                    stretch.reach.first.place);
  });
  return merged;
}

void TimeOrder::doubt_blind_spots(const std::vector<Stretch>& stretches,
                                  const std::vector<std::string>& parts, Observer& observer) const {
  std::vector<bool> is_timed(parts.size());
  for (const Stretch& stretch : stretches) is_timed[stretch.part] = true;
  std::vector<std::string> untimed;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    if (!is_timed[part]) untimed.push_back(parts[part]);
  }
  if (!untimed.empty()) {
    observer.doubt(Doubt::unchecked,
                   {concat("no row with a time in ", table_.fields(*request_.time).front().describe(),
                           " is in ", quote_some(untimed, shown_faults)),
                    {"check how the split was made"}});
  } else if (request_.group &&
             std::ranges::adjacent_find(stretches, {}, &Stretch::group) == stretches.end()) {
    observer.doubt(Doubt::unchecked, {"no group is in two parts, so no times would be compared",
                                      {"check the columns of -g", "drop it to compare the parts as wholes"}});
  }
}

TimeOrder::Verdicts TimeOrder::judge(std::vector<std::string> parts, Observer& observer) {
  if (!request_.time) return {};
  ShapeCounts shapes;
  for (const Worker& worker : workers_) shapes.merge(worker.shapes);
  const ColumnForm form = settle_times(shapes, table_, observer);
  if (request_.gap) check_span(*request_.gap, form, table_);
  doubt_reading(form, {}, request_.gap ? std::vector{*request_.gap} : std::vector<Span>(), std::nullopt,
                observer);
  // Merging frees the workers.
  const std::optional<Diagnostic> untimed = describe_untimed_rows();
  const std::vector<Stretch> stretches = merge_stretches(form.reading, parts);
  doubt_blind_spots(stretches, parts, observer);
  if (untimed) observer.warn(*untimed);

  std::vector<std::string> names = parts;
  if (!request_.part) std::ranges::transform(parts, names.begin(), base_name);
  const std::vector<std::optional<std::size_t>> stages = stages_of(names);
  const auto when = [&](const Stretch& stretch, std::string_view does, const Moment& moment) {
    return concat(quote(parts[stretch.part]), ' ', does, " at ", form.style.text(moment.time), " (",
                  table_.locate(moment.place), ')');
  };
  const auto starts = [&](const Stretch& stretch) {
    return concat(request_.group ? concat("in the group ", quote_key(stretch.group_name), ", ") : "",
                  when(stretch, "starts", stretch.reach.first));
  };

  Verdicts verdicts{.early = EarlyRows(form.reading)};
  for (std::size_t i = 1, furthest = 0; i < stretches.size(); ++i) {
    const Stretch& own = stretches[i];
    const Stretch& before = stretches[i - 1];
    if (own.group != before.group) {
      furthest = i;
      continue;
    }
    const Time& start = own.reach.first.time;
    if (is_too_early(request_, start, before.reach.last.time)) {
      if (verdicts.overlapping.count++ < shown_faults)
        verdicts.overlapping.first.push_back(
            concat(starts(own), ", and ", when(before, "ends", before.reach.last)));
      if (request_.summarises)
        verdicts.early.add(own.group, digest_of(part_form(table_, request_, parts[own.part])),
                           before.reach.last.time);
    }
    const Stretch& latest_stage = stretches[furthest];
    if (!stages[own.part]) continue;
    if (stages[own.part] >= stages[latest_stage.part]) {
      furthest = i;
    } else if (latest_stage.reach.first.time < start && verdicts.misordered.count++ < shown_faults) {
      verdicts.misordered.first.push_back(
          concat(starts(own), ", after ", when(latest_stage, "starts", latest_stage.reach.first)));
    }
  }
  return verdicts;
}

}  // namespace stratfold
