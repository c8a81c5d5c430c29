// How a whole column of times is read, and what is said when it cannot be.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

// Prints the earliest time and the latest.
std::string both_ends(const std::string& flags = "") {
  return "time-split -t t -m 1 --plan -N " + flags + " | cut -f3";
}

BOOST_FIXTURE_TEST_SUITE(time_forms, Cases)

BOOST_AUTO_TEST_CASE(as_programs_save_them) {
  const std::string times = "2024-03-05T00:00:00\n2024-03-25T14:30:00\n";
  const std::string in_utc = "2024-03-05T00:00:00Z\n2024-03-25T14:30:00Z\n";
  check({
      {both_ends(), "\ufefft,x\r\n3/5/2024 0:00,a\r\n3/25/2024 14:30,b\r\n", times},            // Excel
      {both_ends(), "x;t\r\na;05.03.2024 00:00\r\nb;25.03.2024 14:30\r\n", times},              // in German
      {both_ends(), "t,x\n3/5/2024 12:00:00 AM,a\n3/25/2024 2:30:00 PM,b\n", times},            // PowerShell
      {both_ends(), "\"\",\"t\"\n\"1\",2024-03-05\n\"2\",\"2024-03-25 14:30:00\"\n", times},    // R
      {both_ends(), ",t\n0,2024-03-05 01:00:00+01:00\n1,2024-03-25 15:30:00+01:00\n", in_utc},  // pandas
      {both_ends(), "t|x\n2024-03-05 00:00:00+00|a\n2024-03-25 20:00:00+05:30|b\n", in_utc},    // PostgreSQL
      {both_ends(), "t,x\n2024-03-05 00:00:00.0000000,a\n2024-03-25 14:30:00.0000000,b\n",
       times},  // SQL Server
      {"TZ=Asia/Tokyo " + both_ends("--time-format %s"), "t\n1709596800\n1711377000\n", times},
      {"time-split -t d,h -m 1 --plan -N | cut -f3", "h,d\n14:30,25 Mar 2024\n0:00,5 MAR 2024\n", times},
  });
}

BOOST_AUTO_TEST_CASE(the_last_row_can_settle_day_or_month_first) {
  const std::string unsettled = "t\n" + repeat("1/2/2024\n", 20'000);
  check({
      {both_ends("-j 3"), unsettled + "13/2/2024\n", "2024-02-01\n2024-02-13\n"},
      {both_ends("-j 3"), unsettled + "2/13/2024\n", "2024-01-02\n2024-02-13\n"},
      refusal(both_ends(), unsettled + "13/2/2024\n2/13/2024\n",
              "<stdin>:20003: ...'%d/%m/%Y'...'%m/%d/%Y'..."),
      refusal(both_ends(), "t,x\n1-2-2024 3:04 PM,a\n",
              "<stdin>:2: no time shows ...'%d-%m-%Y %I:%M %p'...'%m-%d-%Y %I:%M %p'..."),
  });
}

BOOST_AUTO_TEST_CASE(a_column_has_one_form) {
  const std::string mixed = "t\n2024-01-01\n2024/01/09\n2024-01-02\n";
  check({
      refusal(both_ends(), mixed, "<stdin>:3: the time '2024/01/09' is not written like '2024-01-01'; ..."),
      warning("time-split -t t -m 1 --skip-bad", mixed,
              "t\tsplit\n2024-01-01\ttrain\n2024/01/09\tNA\n2024-01-02\tvalid\n",
              "<stdin>:3: ..., so 1 such row is left out"),
      refusal(both_ends(), "t\n2024-01-01T10:00\n2024-01-02T10:00Z\n",
              "<stdin>:3: ... has an offset from UTC, but ..."),
      refusal(both_ends(), "t\n2024-02-29\n2023-02-29\n", "<stdin>:3: the calendar has no '2023-02-29'; ..."),
      refusal(both_ends(), "t\n2024-02-29\nNaT\n", "<stdin>:3: 'NaT' is not a time; pass --na ..."),
      refusal("time-split -m 1", "date\n2024-02-29\n", "<stdin>:1: 'date' is not a time; pass -H ..."),
  });
}

BOOST_AUTO_TEST_CASE(numbers_that_look_like_dates) {
  check({
      {both_ends(), "t\n20240229\n20240301\n", "2024-02-29\n2024-03-01\n"},
      {both_ends("--allow dates"), "t\n20240229\n20240230\n20240301\n", "20240229\n20240301\n"},
      {both_ends("--allow dates"), "t\n31012023\n01122024\n", "1122024\n31012023\n"},
      {both_ends(), "t\n202312\n202401\n", "202312\n202401\n"},
      {both_ends("--allow dates"), "t\n12.2023\n01.2024\n", "1.2024\n12.2023\n"},
      {both_ends("--allow decimal"), "t;x\n1.234;a\n2,5;b\n", "1.234\n2.5\n"},
      {both_ends(), "t\n2\n\u22121\n", "-1\n2\n"},
      refusal("time-split -t t --part v=1day", "{\"t\":1704067200000}\n",
              "...86400000 for a day of milliseconds..."),
      refusal("time-split -t t --part v=1year", "t\n2023\n2024\n", "...--time-format %Y if they are years"),
      refusal("time-split -t t --part v=7", "t\n2024-01-01\n", "...as in 7days or 7rows"),
  });
}

BOOST_AUTO_TEST_CASE(the_format_that_is_offered_reads_the_time_that_it_says) {
  for (const Strings& sample :
       std::vector<Strings>{{"3/5/24 14:30", "%m/%d/%y %H:%M", "2024-03-05T14:30:00"},
                            {"3/5/24", "%d/%m/%y", "2024-05-03"},
                            {"05-MAR-24", "%d-%b-%y", "2024-03-05"},
                            {"03.25.2024", "%m.%d.%Y", "2024-03-25"},
                            {"Tuesday, March 5, 2024", "%A, %B %d, %Y", "2024-03-05"},
                            {"Mar 2024", "%b %Y", "2024-03-01"},
                            {"2024-W10", "%G-W%V", "2024-03-04"},
                            {"2024-W10-2T14:30", "%G-W%V-%uT%H:%M", "2024-03-05T14:30:00"},
                            {"2024-065", "%Y-%j", "2024-03-05"}}) {
    const std::string table = "t;x\n" + sample[0] + ";a\n";
    const std::string flag = "--time-format '" + sample[1] + "'";
    check({refusal(both_ends(), table, "<stdin>:2: ...pass " + flag + " if it is " + sample[2] + "..."),
           refusal(both_ends(flag), table, "...'train' would be empty..." + sample[2] + "...")});
  }
}

BOOST_AUTO_TEST_CASE(a_week_date_is_not_told_to_be_iso_8601) {
  check({refusal(both_ends(), "t\n2024-W10-2\n",
                 "<stdin>:2: ...'%G-W%V-%u'...write the times like 2024-03-05 or 2024-03-05T14:30")});
}

BOOST_AUTO_TEST_CASE(a_zone_name_is_never_offered_as_part_of_a_format) {
  for (const Strings& sample :
       std::vector<Strings>{{"2016-11-06 01:30:00 PDT", "PDT", ""},
                            {"2016-11-06 CET", "CET", ""},
                            {"Sun Nov  6 01:30:00 MSK 2016", "MSK", ""},
                            {"2016-11-06 01:30 America/Los_Angeles", "America/Los_Angeles", ""},
                            {"2016-11-06 01:30 PDT", "PDT", "--time-format '%F %R %Z'"},
                            {"2016-11-06 01:30 PST", "PST", "--time-format '%F %R PDT'"}}) {
    check({refusal(both_ends(sample[2]), "t;x\n" + sample[0] + ";a\n",
                   "<stdin>:2: ... by the name '" + sample[1] +
                       "'; write each time's offset...convert the times to UTC")});
  }
}

BOOST_AUTO_TEST_CASE(digits_that_could_be_two_dates) {
  const std::string command = both_ends("--time-format %d%m%Y");
  check({refusal(command, "t\n15022024\n1032024\n",
                 "<stdin>:3: ...'1032024' could be 2024-03-10 or 2024-03-01; put back the leading zeros..."),
         {command, "t\n15022024\n01032024\n", "2024-02-15\n2024-03-01\n"}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
