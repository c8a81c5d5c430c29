// What stops a cut by time, and the cuts of --local-time, which may never change.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

const std::string plan = "time-split -t t --plan -N ";

// Local midnights and noons around the night in which Berlin's clocks went back.
const std::string autumn =
    "t\n2024-09-30T12:00+02:00\n2024-10-01T00:00+02:00\n2024-10-26T00:00+02:00\n2024-10-27T00:00+02:00\n"
    "2024-10-27T02:30+02:00\n2024-10-27T02:15+01:00\n2024-10-28T00:00+01:00\n2024-10-31T12:00+01:00\n";

// The days of March 2024 and so many of April, each with `more` after it.
std::string spring(int april_days, const std::string& more = "") {
  std::string rows;
  for (int day = 1; day <= 31 + april_days; ++day)
    rows += day <= 31 ? text("2024-3-", day, more, '\n') : text("2024-4-", day - 31, more, '\n');
  return rows;
}

BOOST_FIXTURE_TEST_SUITE(time_doubts, Cases)

BOOST_AUTO_TEST_CASE(each_stops_writes_nothing_and_is_lifted_by_its_name_alone) {
  struct Sample {
    std::string name, command, doubted, clean;
  };
  const std::vector<Sample> samples{
      {"spelling", "time-split -m 1 -g g", "t,g\n1,7\n2,7\n3,7.0\n4,7.0\n", "t,g\n1,7\n2,7\n3,8.0\n4,8.0\n"},
      {"decimal", "time-split -m 1", "t;x\n1.234;a\n2,5;b\n", "t;x\n1,234;a\n2,5;b\n"},
      {"empty", "time-fold -k 2 --horizon 1row --step 25%", "t\n1\n2\n3\n", "t\n1\n2\n3\n4\n"},
      {"dates", "time-split -m 1", "t\n31012024\n01022024\n", "t\n30012024\n31012024\n"},
      {"dates", "time-split -m 1", "t\n12.2024\n01.2025\n", "t\n11.2024\n12.2024\n"},
      {"dates", "time-split -m 1", "t\n311224\n010125\n", "t\n201012\n201101\n"},
      {"dates", "time-split --part v=2", "t\n202411\n202412\n202501\n", "t\n202410\n202411\n202412\n"},
      {"dates", "time-split -m 1", "t\n20240229\n20240301\n99999999\n", "t\n20240229\n20240301\nNA\n"},
      {"zone", "time-split --part v=1month", autumn, "t\n2024-09-15T00:00+02\n2024-10-31T00:00+01\n"},
      {"zone", "time-split -m 1 --gap 4days", autumn, "t\n2024-09-15T00:00+02\n2024-10-15T00:00+02\n"},
      {"short", "time-split --part v=1month", "t\n" + spring(14), "t\n" + spring(15)},
      {"short", "time-fold -k 1 --horizon 1month -g g",
       "t,g\n" + spring(1, ",a") + spring(1, ",b") + spring(30, ",c"),
       "t,g\n" + spring(1, ",a") + spring(30, ",c")},
  };
  for (const auto& [name, command, doubted, clean] : samples) {
    BOOST_TEST_INFO_SCOPE(command << " on " << doubted.substr(0, 30));
    const std::string cut = command + " -q -t t";
    BOOST_TEST(refused(run(cut + " -o out --allow mark,stale", doubted), 1, {"--allow " + name}));
    BOOST_TEST(output("ls -A") == "");
    BOOST_TEST(refused(run(cut + " --plan", doubted), 1, {"--allow " + name}));
    BOOST_TEST(lines_of(output(text(command, " -t t --allow ", name), doubted)).size() ==
               lines_of(doubted).size());
    BOOST_TEST(lines_of(output(cut, clean)).size() == lines_of(clean).size());
  }
}

BOOST_AUTO_TEST_CASE(numbers_stop_a_cut_only_if_dates_would_fall_otherwise) {
  const std::string days = "t\n02012024\n01022024\n15032024\n";
  std::string months = "t\n999999\n";
  for (int month = 1; month <= 9; ++month) months += text("20240", month, '\n');
  check({
      {plan + "-m 1 | cut -f 2", days, "2\n1\n"},
      doubt(plan + "-m 2", days, "...'02012024' look like dates...'%d%m%Y' if the day comes first", "dates"),
      {plan + "-m 2 --time-format %d%m%Y", days,
       "train\t1\t2024-01-02\t2024-01-02\nvalid\t2\t2024-02-01\t2024-03-15\n"},
      doubt(plan + "-m 1", "t\n311224\n10125\n",
            "...'%d%m%y' if the day comes first, once all have 6 digits...", "dates"),
      // These are a spreadsheet's days.
      {plan + "-m 1 | cut -f 3", "t\n41068\n41069\n", "41068\n41069\n"},
      doubt(plan + "-m 1", months, "<stdin>:2: ...'999999' is none...; pass --na...", "dates"),
      {plan + "-m 1 -q --na 999999 | cut -f 3", months, "202401\n202409\n"},
      doubt("strat-check -t t --in s", "t,s\n01022024,train\n31012024,test\n", "...look like dates...",
            "dates"),
  });
}

BOOST_AUTO_TEST_CASE(a_last_span_that_is_half_full_draws_a_warning) {
  check({warning(plan + "--part v=1month | cut -f 2", "t\n" + spring(15), "31\n15\n",
                 "the times stop at 2024-04-15, ...; give it in days..., or cut at from:TIME"),
         {plan + "--part v=30days | cut -f 2", "t\n" + spring(1), "2\n30\n"}});
}

BOOST_AUTO_TEST_CASE(local_times_are_cut_on_their_own_clocks) {
  const std::string local = plan + "--local-time ";
  check({
      {local + "--part v=1month", autumn,
       "train\t1\t2024-09-30T12:00:00\t2024-09-30T12:00:00\nv\t7\t2024-10-01T00:00:00\t2024-10-31T12:00:"
       "00\n"},
      {local + "--part v=4days --gap 1day", autumn,
       "train\t3\t2024-09-30T12:00:00\t2024-10-26T00:00:00\nv\t2\t2024-10-28T00:00:00\t2024-10-31T12:00:"
       "00\n"},
      // In the hour that comes twice, the clock decides and not the instant.
      {local + "--part v=from:2024-10-27T02:20", autumn,
       "train\t5\t2024-09-30T12:00:00\t2024-10-27T02:15:00\nv\t3\t2024-10-27T02:30:00\t2024-10-31T12:00:"
       "00\n"},
      {local + "-m 1", "t\n2024-03-01T00:00+14\n2024-03-02\n",
       "train\t1\t2024-03-01\t2024-03-01\nvalid\t1\t2024-03-02\t2024-03-02\n"},
      {local + "-m 1 | cut -f 3", "t\n1/2/2024 00:00+02\n1/13/2024 00:00-08\n", "2024-01-02\n2024-01-13\n"},
      {"time-split -t t -m 1 --only valid", "t\n2024-02-01 10:20:00 GMT+1\n2024-02-01 09:30:00 GMT\n",
       "t\n2024-02-01 09:30:00 GMT\n"},
      {local + "-m 1 --time-format '%d.%m.%y %z' | cut -f 3", "t\n01.02.24 +0200\n02.02.24 -0200\n",
       "2024-02-01\n2024-02-02\n"},
      refusal(local + "--part v=from:2024-10-27T00:00Z", autumn, "--local-time drops offsets, but 'from:...",
              2),
      refusal("strat-check -c y --in s --local-time", "", "--local-time is for an audit of times...", 2),
  });
  const std::string audit =
      "time-split -t t --local-time --part v=4days --gap 1day | strat-check -q -t t --in split --gap 1day";
  BOOST_TEST(refused(run(audit, autumn), 1, {"--local-time", "--allow zone"}));
  BOOST_TEST(run(audit + " --local-time", autumn).status == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
