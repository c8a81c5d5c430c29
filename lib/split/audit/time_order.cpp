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

// For each name, the first of the stage words that it holds. A word that all of them hold, as contest-train
// and contest-test do, counts only where nothing else does.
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
  for (const StageCounts& least : {common, StageCounts{}}) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      for (std::size_t stage = 0; stage < least.size() && !stages[i]; ++stage) {
        if (counts[i][stage] > least[stage]) stages[i] = stage;
      }
    }
  }
  return stages;
}

}  // namespace

void TimeOrder::Reach::add(const Moment& moment) {
  if (moment.time < first.time || (moment.time == first.time && moment.place < first.place)) first = moment;
  if (last.time < moment.time || (moment.time == last.time && moment.place < last.place)) last = moment;
}

void TimeOrder::add(std::size_t thread, const Rows& rows) {
  if (!request_.time) return;
  Worker& worker = workers_[thread];
  survey_times(
      rows, *request_.time, worker.shapes, [&](std::size_t row) { return is_in_a_part(rows, row); },
      [&](Reading reading, const Time& time, std::size_t row) {
        std::vector<Reach>& reaches = worker.times[reading];
        const std::size_t part = part_id(request_, rows, row);
        if (part >= reaches.size()) reaches.resize(part + 1);
        worker.ids = std::max(worker.ids, part + 1);
        if (time < reaches[part].first.time || reaches[part].last.time < time)
          reaches[part].add({time, rows.records().place(row)});
      });
  const TimeColumn& column = rows.column(*request_.time);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (column.is_unusual(row) && is_in_a_part(rows, row) && worker.untimed_rows++ == 0)
      worker.first_untimed = rows.records().place(row);
  }
}

void TimeOrder::finish(std::size_t thread, const Rows& rows) {
  Worker& worker = workers_[thread];
  while (worker.names.size() < worker.ids)
    worker.names.push_back(part_name(table_, request_, rows, next_id(worker.names.size())));
}

void TimeOrder::warn_of_untimed_rows(Observer& observer) const {
  std::uint64_t rows = 0;
  Place first = {};
  for (const Worker& worker : workers_) {
    if (worker.untimed_rows > 0 && (rows == 0 || worker.first_untimed < first)) first = worker.first_untimed;
    rows += worker.untimed_rows;
  }
  if (rows == 0) return;
  observer.warn(table_.at(
      {concat(count_of(rows, "row has", "rows have"), " a part but no time, so a leak may be missed"),
       {"fill in the times, or leave such rows out of the split"}},
      first));
}

// In order of time.
std::vector<TimeOrder::TimedPart> TimeOrder::timed_parts(Reading reading,
                                                         const std::vector<std::string>& parts,
                                                         Observer& observer) {
  const Spelling spelling = request_.part ? table_.request().spelling : Spelling();
  std::unordered_map<std::string, TimedPart> by_form;
  for (Worker& worker : workers_) {
    const std::vector<Reach>& reaches = worker.times[reading];
    for (std::size_t id = 0; id < reaches.size(); ++id) {
      if (reaches[id].first.time == Time::max()) continue;
      const std::string& name = worker.names[id];
      TimedPart& part = by_form.try_emplace(spelling.form(name), TimedPart{name, {}}).first->second;
      part.name = std::min(part.name, name);
      for (const Moment& moment : {reaches[id].first, reaches[id].last}) part.reach.add(moment);
    }
  }
  std::vector<std::string> untimed;
  for (const std::string& name : parts) {
    if (!by_form.contains(spelling.form(name))) untimed.push_back(name);
  }
  if (!untimed.empty())
    observer.warn("no row with a time is in " + quote_some(untimed, shown_faults),
                  {"check how the split was made"});

  std::vector<TimedPart> timed;
  timed.reserve(by_form.size());
  for (auto& [form, part] : by_form) timed.push_back(std::move(part));
  std::ranges::sort(timed, {}, [](const TimedPart& part) {
    return std::tie(part.reach.first.time, part.reach.last.time, part.reach.first.place);
  });
  return timed;
}

TimeOrder::Verdicts TimeOrder::judge(const std::vector<std::string>& parts, Observer& observer) {
  if (!request_.time) return {};
  ShapeCounts shapes;
  for (const Worker& worker : workers_) shapes.merge(worker.shapes);
  const ColumnForm form = settle_times(shapes, table_, observer);
  if (request_.gap) check_span(*request_.gap, form, table_);
  warn_of_untimed_rows(observer);
  const std::vector<TimedPart> timed = timed_parts(form.reading, parts, observer);

  const auto when = [&](const TimedPart& part, std::string_view does, const Moment& moment) {
    return concat(quote(part.name), ' ', does, " at ", form.style.text(moment.time), " (",
                  table_.locate(moment.place), ')');
  };
  Verdicts verdicts;
  for (std::size_t i = 1; i < timed.size(); ++i) {
    const Moment& start = timed[i].reach.first;
    const Moment& end = timed[i - 1].reach.last;
    if (end.time < (request_.gap ? request_.gap->duration()->before(start.time) : start.time)) continue;
    if (verdicts.overlapping.count++ < shown_faults)
      verdicts.overlapping.first.push_back(
          concat(when(timed[i], "starts", start), ", and ", when(timed[i - 1], "ends", end)));
  }

  std::vector<std::string> names;
  names.reserve(timed.size());
  for (const TimedPart& part : timed)
    names.push_back(request_.part ? part.name : part.name.substr(part.name.rfind('/') + 1));
  const std::vector<std::optional<std::size_t>> stages = stages_of(names);
  for (std::size_t i = 1, furthest = 0; i < timed.size(); ++i) {
    if (!stages[i]) continue;
    const TimedPart& earlier = timed[furthest];
    if (stages[i] >= stages[furthest]) {
      furthest = i;
    } else if (earlier.reach.first.time < timed[i].reach.first.time &&
               verdicts.misordered.count++ < shown_faults) {
      verdicts.misordered.first.push_back(concat(when(timed[i], "starts", timed[i].reach.first), ", after ",
                                                 when(earlier, "starts", earlier.reach.first)));
    }
  }
  return verdicts;
}

}  // namespace stratfold
