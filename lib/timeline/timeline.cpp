#include "timeline/timeline.hpp"

#include <mutex>

namespace stratfold {

Timeline::Timeline(Table& table, Handle<TimeColumn> column, bool count_each, Observer& observer)
    : table_(table), column_(column) {
  std::vector<Survey<Times>> surveys(table.threads());
  Pass pass;
  pass.add = [&](std::size_t thread, const Rows& rows) {
    surveys[thread].add(
        rows, column, [&](std::size_t row) { return rows.use(row) == Use::full; },
        [&](Times& times, const Time& time, std::size_t /*row*/) {
          times.outline.add(time);
          if (count_each) times.counts.add(time);
        });
  };
  if (count_each)
    pass.finish = [&](std::size_t thread, const auto& /*rows*/) {
      surveys[thread].for_each_cell([](Times& times) { times.counts.sort(); });
    };
  table.read(pass);

  Census census;
  for (const Survey<Times>& survey : surveys) census.merge(survey.census());
  form_ = settle_times(census, table, observer);
  warn_of_missing(table.notes().missing, observer);
  has_other_forms_ = census.rows() > form_.rows;
  for (Survey<Times>& survey : surveys) {
    auto& [outline, counts] = survey.cell(form_.reading);
    times_.outline.merge(std::move(outline));
    times_.counts.merge(std::move(counts));
  }
  times_.counts.finish();
}

std::vector<Contents> Timeline::contents(const Stretches& stretches, bool exactly) {
  std::vector<Contents> all(stretches.size());
  if (!exactly) {
    for (const Time& sample : times_.outline.samples()) all[stretches.of(sample)].add(sample);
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
  const auto [at_least, at_most] = times_.outline.largest_step();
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
