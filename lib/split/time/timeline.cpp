#include "split/time/timeline.hpp"

#include <mutex>

namespace stratfold {

Timeline::Timeline(Table& table, Handle<TimeColumn> column, Observer& observer)
    : table_(table), column_(column) {
  std::vector<Survey<Outline>> surveys(table.threads());
  Pass pass;
  pass.add = [&](std::size_t thread, const Rows& rows) {
    surveys[thread].add(
        rows, column, [&](std::size_t row) { return rows.use(row) == Use::full; },
        [](Outline& outline, const Time& time, std::size_t /*row*/) { outline.add(time); });
  };
  table.read(pass);

  Census census;
  for (const Survey<Outline>& survey : surveys) census.merge(survey.census());
  form_ = settle_times(census, table, observer);
  warn_of_missing(table.notes().missing, observer);
  has_other_forms_ = census.rows() > form_.rows;
  for (Survey<Outline>& survey : surveys) outline_.merge(survey.cell(form_.reading));
  add_rough_counts();
}

bool Timeline::is_counted(const Time& time) const {
  const auto bucket = std::ranges::lower_bound(counted_, time, {}, &Extent::last);
  return bucket != counted_.end() && bucket->first <= time;
}

// A bucket's rows are all put at its first time. That is right as seen from any time outside the bucket.
void Timeline::add_rough_counts() {
  for (const auto& [rows, extent] : outline_.filled()) {
    if (!is_counted(extent.first)) counts_.add(extent.first, rows);
  }
  counts_.finish();
}

bool Timeline::count_closer(const std::vector<Period>& periods) {
  const Stretches stretches(periods);
  std::vector<Extent> wanted;
  for (const auto& [rows, extent] : outline_.filled()) {
    if (is_counted(extent.first) || (extent.first < extent.last && stretches.has_bound_in(extent)))
      wanted.push_back(extent);
  }
  if (wanted.size() == counted_.size()) return false;
  counted_ = std::move(wanted);
  counts_ = {};

  std::vector<TimeCounts> by_thread(table_.threads());
  Pass pass;
  pass.add = [&](std::size_t thread, const Rows& rows) {
    for_each(rows, [&](std::size_t /*row*/, const Time& time) {
      if (is_counted(time)) by_thread[thread].add(time);
    });
  };
  pass.finish = [&](std::size_t thread, const Rows& /*rows*/) { by_thread[thread].sort(); };
  table_.read(pass);
  for (TimeCounts& own : by_thread) counts_.merge(std::move(own));
  add_rough_counts();
  return true;
}

std::vector<Contents> Timeline::contents(const Stretches& stretches, bool exactly) {
  std::vector<Contents> all(stretches.size());
  if (!exactly) {
    for (const auto& [rows, extent] : outline_.filled()) {
      for (const Time& time : {extent.first, extent.last}) all[stretches.of(time)].add(time);
    }
    if (std::ranges::none_of(all, [](const Contents& contents) { return contents.rows == 0; })) return all;
    std::ranges::fill(all, Contents());
  }
  std::vector<std::vector<Contents>> by_thread(table_.threads());
  Pass pass;
  pass.add = [&](std::size_t thread, const Rows& rows) {
    std::vector<Contents>& own = by_thread[thread];
    own.resize(stretches.size());
    for_each(rows, [&](std::size_t /*row*/, const Time& time) { own[stretches.of(time)].add(time); });
  };
  table_.read(pass);
  for (const std::vector<Contents>& own : by_thread) {
    for (std::size_t i = 0; i < own.size(); ++i) all[i].merge(own[i]);
  }
  return all;
}

bool Timeline::has_step_of(const Time& size) {
  const auto [at_least, at_most] = outline_.largest_step();
  if (size <= at_least || at_most < size) return size <= at_least;
  // So many steps of that size would fit. With fewer rows, some step is longer.
  const Int128 steps = (extent().last - extent().first).nanos / std::max<Int128>(size.nanos, 1);
  if (steps > form_.rows) return true;

  // No such step can hide within a bucket that is narrower.
  Outline finer(2 * static_cast<std::size_t>(steps) + 4);
  std::mutex mutex;
  Pass pass;
  pass.add = [&](std::size_t /*thread*/, const Rows& rows) {
    const std::scoped_lock lock(mutex);
    for_each(rows, [&](std::size_t /*row*/, const Time& time) { finer.add(time); });
  };
  finer.add(extent().first);
  finer.add(extent().last);
  table_.read(pass);
  return size <= finer.largest_step().at_least;
}

}  // namespace stratfold
