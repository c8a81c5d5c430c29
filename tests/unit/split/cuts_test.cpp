// The structures behind a cut, each against a sorted list of all the times.
#include "split/time/cuts.hpp"

#include <boost/test/unit_test.hpp>

#include "split/methods/random.hpp"
#include "split/time/segments.hpp"
#include "split/time/time_counts.hpp"

namespace stratfold::testing {

BOOST_AUTO_TEST_SUITE(cuts)

namespace {

Time random_time(Random& random, std::uint64_t range) {
  return {Int128{random.below(range)} - range / 2, random.below(2)};
}

std::vector<Time> random_times(Random& random, std::uint64_t most, std::uint64_t range) {
  std::vector<Time> times(1 + random.below(most));
  for (Time& time : times) time = random_time(random, range);
  return times;
}

// As three threads would: each takes some of the times, which are sorted afterwards.
template <class Cell>
Cell gathered(std::vector<Time>& times, const Cell& empty, Random& random) {
  std::vector<Cell> cells(3, empty);
  for (const Time& time : times) cells[random.below(3)].add(time);
  cells[0].merge(std::move(cells[1]));
  cells[0].merge(std::move(cells[2]));
  std::ranges::sort(times);
  return cells[0];
}

}  // namespace

BOOST_AUTO_TEST_CASE(counts_find_the_nth_latest_row) {
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const std::uint64_t range = trial % 2 ? 20 : 100'000;
    std::vector<Time> times = random_times(random, trial < 2 ? 60'000 : 40, range);
    TimeCounts counts = gathered(times, TimeCounts(), random);
    counts.finish();
    for (int query = 0; query < 20; ++query) {
      const Time limit = random_time(random, range);
      const auto before = static_cast<std::size_t>(std::ranges::lower_bound(times, limit) - times.begin());
      const std::size_t n = random.below(before + 2);
      BOOST_TEST((counts.nth_latest(n, limit) == (n == 0       ? limit
                                                  : n > before ? Time::min()
                                                               : times[before - n])));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_histogram_bounds_the_largest_step) {
  Random random(2);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<Time> times = random_times(random, 200, std::uint64_t{4} << random.below(50));
    const TimeHistogram histogram = gathered(times, TimeHistogram(16), random);
    Time largest;
    for (std::size_t i = 1; i < times.size(); ++i) largest = std::max(largest, times[i] - times[i - 1]);
    const auto [at_least, at_most] = histogram.largest_step();
    BOOST_TEST((at_least <= largest && largest <= at_most));
    BOOST_TEST((at_most == at_least || at_most.nanos <= 2 * (times.back() - times.front()).nanos / 15 + 1));
    BOOST_TEST((histogram.extent().first == times.front() && histogram.extent().last == times.back()));
    std::size_t before = 0;
    for (const auto& [rows, extent] : histogram.filled()) {
      BOOST_TEST((extent.first == times.at(before) && extent.last == times.at(before + rows - 1)));
      before += rows;
    }
    BOOST_TEST(before == times.size());
  }
}

BOOST_AUTO_TEST_CASE(segments_give_what_each_period_holds) {
  Random random(3);
  for (int trial = 0; trial < 200; ++trial) {
    const auto bound = [&] {
      return random.below(5) > 0 ? random_time(random, 20) : random.below(2) ? Time::min() : Time::max();
    };
    std::vector<Period> periods(1 + random.below(6));
    for (Period& period : periods) period = {bound(), bound()};
    const TimeSegments segments(periods);
    std::vector<TimeSummary> by_segment(segments.size());
    std::vector<TimeSummary> wanted(periods.size());
    for (const Time& time : random_times(random, 30, 20)) {
      by_segment[segments.of(time)].add(time);
      for (std::size_t i = 0; i < periods.size(); ++i) {
        const bool inside = periods[i].from <= time && time < periods[i].until;
        BOOST_TEST(segments.in_period(segments.of(time), i) == inside);
        if (inside) wanted[i].add(time);
      }
    }
    BOOST_TEST(std::ranges::equal(
        segments.by_period(by_segment), wanted, [](const TimeSummary& a, const TimeSummary& b) {
          return a.rows == b.rows && a.extent.first == b.extent.first && a.extent.last == b.extent.last;
        }));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
