#include "split/time/timeline.hpp"

#include <mutex>

#include "table/rows/workers.hpp"

namespace stratfold {

Timeline::Timeline(Table& table, Handle<TimeColumn> column, Observer& observer)
    : table_(table), column_(column) {
  struct Worker {
    Handle<TimeColumn> column;
    ShapeCounts shapes = {};
    PerReading<TimeHistogram> histograms = {};

    void add(const Rows& rows) {
      survey_times(
          rows, column, shapes, [&](std::size_t row) { return rows.status(row) == RowStatus::full; },
          [&](Reading reading, const Time& time, std::size_t /*row*/) { histograms[reading].add(time); });
    }
  };
  Workers<Worker> workers(table, [&] { return Worker{column}; });
  table.read(workers.pass());

  ShapeCounts shapes;
  for (const Worker* worker : workers.all()) shapes.merge(worker->shapes);
  form_ = settle_times(shapes, table, observer);
  warn_of_missing(table.notes().missing, observer);
  for (Worker* worker : workers.all()) histogram_.merge(worker->histograms[form_.reading]);
  add_rough_counts();
}

TimeFacts Timeline::facts() const {
  return {form_.rows, extent().last, std::bind_front(&TimeCounts::nth_latest, &counts_)};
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
  const TimeSegments segments(periods);
  std::vector<Extent> wanted;
  for (const auto& [rows, extent] : histogram_.filled()) {
    if (is_counted(extent.first) || (extent.first < extent.last && segments.has_bound_in(extent)))
      wanted.push_back(extent);
  }
  if (wanted.size() == counted_.size()) return false;
  counted_ = std::move(wanted);
  counts_ = {};

  struct Worker {
    const Timeline& timeline;
    TimeCounts counts = {};

    void add(const Rows& rows) {
      timeline.for_each(rows, [&](std::size_t /*row*/, const Time& time) {
        if (timeline.is_counted(time)) counts.add(time);
      });
    }
    void merge(Worker&& other) { counts.merge(std::move(other.counts)); }
  };
  counts_ = std::move(fold_rows(table_, [&] { return Worker{*this}; })->counts);
  add_rough_counts();
  return true;
}

std::vector<TimeSummary> Timeline::contents(const TimeSegments& segments, bool exactly) {
  std::vector<TimeSummary> all(segments.size());
  if (!exactly) {
    for (const auto& [rows, extent] : histogram_.filled()) {
      for (const Time& time : {extent.first, extent.last}) all[segments.of(time)].add(time);
    }
    if (std::ranges::none_of(all, [](const TimeSummary& contents) { return contents.rows == 0; })) return all;
    std::ranges::fill(all, TimeSummary());
  }
  struct Worker {
    const Timeline& timeline;
    const TimeSegments& segments;
    std::vector<TimeSummary> own;

    void add(const Rows& rows) {
      timeline.for_each(rows,
                        [&](std::size_t /*row*/, const Time& time) { own[segments.of(time)].add(time); });
    }
    void merge(Worker&& other) {
      for (std::size_t i = 0; i < own.size(); ++i) own[i].merge(other.own[i]);
    }
  };
  return std::move(fold_rows(table_, [&] { return Worker{*this, segments, all}; })->own);
}

// The extent of the times in each of `count` buckets, which follow each other from `start` on.
std::vector<Extent> Timeline::read_buckets(Int128 start, Int128 width, std::size_t count) {
  std::vector<Extent> buckets(count);
  const Int128 end = start + width * count;
  std::mutex mutex;
  Pass pass;
  pass.add = [&](std::size_t /*thread*/, const Rows& rows) {
    const std::scoped_lock lock(mutex);
    for_each(rows, [&](std::size_t /*row*/, const Time& time) {
      if (time.nanos >= start && time.nanos < end)
        buckets[static_cast<std::size_t>((time.nanos - start) / width)].add(time);
    });
  };
  table_.read(pass);
  return buckets;
}

bool Timeline::has_step_of(const Time& size) {
  const auto [at_least, at_most] = histogram_.largest_step();
  if (size <= at_least || at_most < size) return size <= at_least;
  // So many steps of that size would fit. With fewer rows, some step is longer.
  const Int128 width = std::max<Int128>(size.nanos, 1);
  const Int128 steps = (extent().last - extent().first).nanos / width;
  if (steps > form_.rows) return true;

  // No such step can hide within a bucket of that width. A pass fills 32 MiB of buckets, or an eighth of
  // them.
  const auto buckets = static_cast<std::size_t>(steps) + 2;
  const std::size_t at_once = std::min(buckets, std::max(std::size_t{1} << 19, buckets / 8 + 1));
  Time before = extent().first;
  for (std::size_t done = 0; done < buckets; done += at_once) {
    for (const Extent& bucket : read_buckets(extent().first.nanos + width * done, width, at_once)) {
      if (bucket.empty()) continue;
      if (size <= bucket.first - before) return true;
      before = bucket.last;
    }
  }
  return false;
}

}  // namespace stratfold
