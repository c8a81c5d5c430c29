#include "split/time/timeline.hpp"

#include <mutex>

namespace stratfold {

Timeline::Timeline(Table& table, Handle<TimeColumn> column, Observer& observer)
    : table_(table), column_(column) {
  std::vector<TimesByReading<TimeHistogram>> by_thread(table.threads());
  Pass pass;
  pass.add = [&](std::size_t thread, const Rows& rows) {
    by_thread[thread].add(
        rows, column, [&](std::size_t row) { return rows.use(row) == Use::full; },
        [](TimeHistogram& histogram, const Time& time, std::size_t /*row*/) { histogram.add(time); });
  };
  table.read(pass);

  ShapeCounts shapes;
  for (const TimesByReading<TimeHistogram>& times : by_thread) shapes.merge(times.shapes());
  form_ = settle_times(shapes, table, observer);
  warn_of_missing(table.notes().missing, observer);
  has_other_forms_ = shapes.rows() > form_.rows;
  for (TimesByReading<TimeHistogram>& times : by_thread) histogram_.merge(times.cell(form_.reading));
  add_rough_counts();
}

bool Timeline::is_counted(const Time& time) const {
  const auto bucket = std::ranges::lower_bound(counted_, time, {}, &Extent::last);
  return bucket != counted_.end() && bucket->first <= time;
}

// A bucket's rows are all put at its first time. That is right as seen from any time outside the bucket.
void Timeline::add_rough_counts() {
  for (const auto& [rows, extent] : histogram_.filled()) {
    if (!is_counted(extent.first)) counts_.add(extent.first, rows);
  }
  counts_.finish();
}

bool Timeline::count_closer(const std::vector<Period>& periods) {
  const Segments segments(periods);
  std::vector<Extent> wanted;
  for (const auto& [rows, extent] : histogram_.filled()) {
    if (is_counted(extent.first) || (extent.first < extent.last && segments.has_bound_in(extent)))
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
  table_.read(pass);
  for (TimeCounts& own : by_thread) counts_.merge(std::move(own));
  add_rough_counts();
  return true;
}

std::vector<TimeSummary> Timeline::contents(const Segments& segments, bool exactly) {
  std::vector<TimeSummary> all(segments.size());
  if (!exactly) {
    for (const auto& [rows, extent] : histogram_.filled()) {
      for (const Time& time : {extent.first, extent.last}) all[segments.of(time)].add(time);
    }
    if (std::ranges::none_of(all, [](const TimeSummary& contents) { return contents.rows == 0; })) return all;
    std::ranges::fill(all, TimeSummary());
  }
  std::vector<std::vector<TimeSummary>> by_thread(table_.threads());
  Pass pass;
  pass.add = [&](std::size_t thread, const Rows& rows) {
    std::vector<TimeSummary>& own = by_thread[thread];
    own.resize(segments.size());
    for_each(rows, [&](std::size_t /*row*/, const Time& time) { own[segments.of(time)].add(time); });
  };
  table_.read(pass);
  for (const std::vector<TimeSummary>& own : by_thread) {
    for (std::size_t i = 0; i < own.size(); ++i) all[i].merge(own[i]);
  }
  return all;
}

bool Timeline::has_step_of(const Time& size) {
  const auto [at_least, at_most] = histogram_.largest_step();
  if (size <= at_least || at_most < size) return size <= at_least;
  // So many steps of that size would fit. With fewer rows, some step is longer.
  const Int128 steps = (extent().last - extent().first).nanos / std::max<Int128>(size.nanos, 1);
  if (steps > form_.rows) return true;

  // No such step can hide within a bucket that is narrower.
  TimeHistogram finer(2 * static_cast<std::size_t>(steps) + 4);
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
