// Reading and printing times, and stepping back by durations.
#include <boost/test/unit_test.hpp>
#include <ctime>
#include <initializer_list>
#include <utility>

#include "split/calendar/span.hpp"
#include "split/calendar/time_format.hpp"
#include "split/methods/random.hpp"

namespace stratfold::testing {

BOOST_AUTO_TEST_SUITE(calendar)

namespace {

using Pairs = std::initializer_list<std::pair<const char*, const char*>>;

// Each of its readings, or "bad".
std::string shown(const Stamp& stamp) {
  std::string text;
  for (const Reading reading : {stamp.shape.reading, stamp.shape.other}) {
    if (reading == Reading::none) continue;
    const TimeStyle style{reading == Reading::number, stamp.shape.off_midnight, stamp.shape.zoned};
    text += (text.empty() ? "" : " or ") + style.text(stamp.by(reading));
  }
  return text.empty() ? "bad" : text;
}

void check_readings(Pairs pairs) {
  for (const auto& [text, wanted] : pairs) BOOST_CHECK_MESSAGE(shown(read_stamp(text)) == wanted, text);
}

Duration duration(const char* text) {
  return *parse_span("--gap", text).duration();
}

}  // namespace

BOOST_AUTO_TEST_CASE(iso_8601) {
  check_readings({{"2024-03", "2024-03-01"},
                  {"2024-3-5", "2024-03-05"},
                  {"2024-03-05T14", "2024-03-05T14:00:00"},
                  {"2024-03-05 14:30", "2024-03-05T14:30:00"},
                  {"2024-03-05t14:30:00,25z", "2024-03-05T14:30:00.25Z"},
                  {"2024-03-05T14:30:00.000000001", "2024-03-05T14:30:00.000000001"},
                  {"2024-03-05T14:30:00.500000000000", "2024-03-05T14:30:00.5"},
                  {"2024-02-29T24:00:00", "2024-03-01"},
                  {"20240305T143000+0100", "2024-03-05T13:30:00Z"},
                  {"0001-01-01", "0001-01-01"},
                  {"9999-12-31 23:59:59.999999999", "9999-12-31T23:59:59.999999999"},
                  {"1969-12-31T23:59:59.5", "1969-12-31T23:59:59.5"}});
}

BOOST_AUTO_TEST_CASE(a_leap_second_is_the_last_instant_of_its_minute) {
  check_readings({{"2016-12-31T23:59:60Z", "2016-12-31T23:59:59.999999999Z"},
                  {"2017-01-01 08:59:60.5+09:00", "2016-12-31T23:59:59.999999999Z"}});
  BOOST_TEST(shown(TimeFormat("%F %T").read("2015-06-30 23:59:60")) == "2015-06-30T23:59:59.999999999");
  BOOST_TEST(shown(TimeFormat("%F %T").read("2015-06-30 23:59:61")) == "bad");
}

BOOST_AUTO_TEST_CASE(a_quarter_is_its_first_day) {
  check_readings({{"2020Q1", "2020-01-01"}, {"2020-Q3", "2020-07-01"}, {"2020 Q4", "2020-10-01"}});
}

BOOST_AUTO_TEST_CASE(codes_that_touch_must_divide_the_digits_in_one_way) {
  const auto read = [](const char* format, const char* text) { return shown(TimeFormat(format).read(text)); };
  BOOST_TEST(read("%d%m%Y", "01032024") == "2024-03-01");
  BOOST_TEST(read("%d%m%Y", "5032024") == "2024-03-05");
  BOOST_TEST(read("%F %H%M", "2024-03-05 930") == "2024-03-05T09:30:00");
  BOOST_TEST(read("%F %H%M", "2024-03-05 000") == "2024-03-05");
  BOOST_TEST(read("%F %H%M%S.%f", "2024-03-05 143000.123") == "2024-03-05T14:30:00.123");
  for (const auto& [format, text] : Pairs{{"%d%m%Y", "1032024"},
                                          {"%m%d%Y", "1122024"},
                                          {"%Y%m%d", "2024111"},
                                          {"%F %H%M", "2024-03-05 130"},
                                          {"%T %Y%m%d", "14:30:00 2024111"}}) {
    BOOST_TEST_INFO(text);
    BOOST_TEST(read(format, text) == "bad");
  }
}

BOOST_AUTO_TEST_CASE(offsets_cross_midnight) {
  check_readings({{"2023-12-31T23:30:00-02:00", "2024-01-01T01:30:00Z"},
                  {"2024-03-01T00:15:00+05:45", "2024-02-29T18:30:00Z"},
                  {"1970-01-01T00:00:00+01", "1969-12-31T23:00:00Z"}});
  BOOST_TEST(read_stamp("2024-03-01T00:15+01:00").shape.moved_day);
  BOOST_TEST(!read_stamp("2024-03-01T01:00+01:00").shape.moved_day);
}

BOOST_AUTO_TEST_CASE(as_programs_write_them) {
  check_readings({{"2024-03-05 14:30:00+00", "2024-03-05T14:30:00Z"},             // PostgreSQL, DuckDB
                  {"2024-03-05 14:30:00.120000 UTC", "2024-03-05T14:30:00.12Z"},  // BigQuery
                  {"2024-03-05 14:30:00.1234567 -05:00", "2024-03-05T19:30:00.1234567Z"},  // SQL Server
                  {"Mar  5 2024  2:30PM", "2024-03-05T14:30:00"},
                  {"2024-03-05 14:30:00.000 +0100", "2024-03-05T13:30:00Z"},  // Snowflake
                  {"05-MAR-2024", "2024-03-05"},                              // Oracle
                  {"2024-03-05 UTC", "2024-03-05"},                           // R
                  {"1890-03-05 14:30:00+00:19:32", "1890-03-05T14:10:28Z"},   // pandas, on local mean time
                  {"3/25/2024 0:05", "2024-03-25T00:05:00"},                  // Excel
                  {"3/25/2024 12:05:00 AM", "2024-03-25T00:05:00"},
                  {"25.03.2024 9:05", "2024-03-25T09:05:00"},
                  {"3/25/2024, 12:05:00\u202fPM", "2024-03-25T12:05:00"},  // browsers
                  {"march 5, 2024 2 pm", "2024-03-05T14:00:00"},
                  {"5 Mar 2024 14:30:00 GMT", "2024-03-05T14:30:00Z"},
                  {"2024/3/5", "2024-03-05"}});
}

BOOST_AUTO_TEST_CASE(some_values_have_two_readings) {
  check_readings({{"5/3/2024", "2024-03-05 or 2024-05-03"},
                  {"5-3-2024 1:00", "2024-03-05T01:00:00 or 2024-05-03T01:00:00"},
                  {"13-3-2024", "2024-03-13"},
                  {"05.03.2024", "2024-03-05"},
                  {"20240305", "2024-03-05 or 20240305"},
                  {"20230229", "20230229"}});
}

BOOST_AUTO_TEST_CASE(numbers_are_exact) {
  check_readings({{"-0", "0"},
                  {"1.7e9", "1700000000"},
                  {"18446744073709551616", "18446744073709551616"},
                  {"-5.551115123125783e-17", "-0.00000000000000005551115123125783"},
                  {"1e27", "bad"},
                  {"1e-46", "bad"}});
  BOOST_TEST((read_stamp("0.3").time < read_stamp("0.30000000000000004").time));
  BOOST_TEST((read_stamp("-1e-20").time < read_stamp("-1e-21").time));
  BOOST_TEST(shown(read_stamp("1.234,5", DecimalMark::comma)) == "1234.5");
}

BOOST_AUTO_TEST_CASE(what_is_no_time) {
  for (const char* text : {"",
                           "2023-02-29",
                           "1900-02-29",
                           "2024-04-31",
                           "2024-13-01",
                           "2024-00-10",
                           "2024-13",
                           "2024-3",
                           "31/4/2024",
                           "13/13/2024",
                           "03.25.2024",
                           "5/3/24",
                           "05-Mar-24",
                           "Mar 2024",
                           "5/3/20245",
                           "2024-03-05T",
                           "2024-03-05x",
                           "2024-03-05 7",
                           "2024-03-05T24:00:01",
                           "2024-03-05T25:00:00",
                           "2024-03-05T12:60:00",
                           "2024-03-05T12:00:61",
                           "2024-03-05T12:00+01:00:60",
                           "2020Q0",
                           "2020Q5",
                           "2020Q3 12:00",
                           "2024-03-05T12:00:00.",
                           "2024-03-05T12:00:00.0000000001",
                           "2024-03-05 12:00:00 CET",
                           "2024-03-05T12:00+24",
                           "2024-03-05 13:00 PM",
                           "2024-03-05 0:10 AM",
                           "2024-03-0:",
                           "2024,03-05",
                           "14:30",
                           "2024-03 14:30"}) {
    BOOST_CHECK_MESSAGE(shown(read_stamp(text)) == "bad", text);
  }
}

BOOST_AUTO_TEST_CASE(agrees_with_the_c_library) {
  Random random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const std::time_t seconds = static_cast<std::time_t>(random.below(60'000'000'000)) - 30'000'000'000;
    std::tm fields{};
    gmtime_r(&seconds, &fields);
    const auto written = [&](const char* format) {
      std::string text(64, '\0');
      text.resize(std::strftime(text.data(), text.size(), format, &fields));
      return text;
    };
    const Time time{Int128{seconds} * nanos_per_second};
    BOOST_TEST_INFO_SCOPE(written("%F %T"));
    BOOST_TEST(TimeStyle{.clock = true}.text(time) == written("%FT%T"));
    for (const char* format : {"%F %T", "%F %r", "%Y%m%dT%H%M%S", "%d.%m.%Y %T", "%B %e, %Y %r"})
      BOOST_CHECK_MESSAGE((read_stamp(written(format)).time == time), format);
    for (const char* format : {"%G-W%V-%u %T", "%Y %U %a %r", "%Y %W %w %T", "%Y%j %T", "%c"})
      BOOST_CHECK_MESSAGE((TimeFormat(format).read(written(format)).time == time), format);
  }
}

BOOST_AUTO_TEST_CASE(formats) {
  const auto read = [](const char* format, const char* text) { return shown(TimeFormat(format).read(text)); };
  BOOST_TEST(read("%Y %m", "2015 7") == "2015-07-01");
  BOOST_TEST(read("%-d/%-m/%y", "5/3/24") == "2024-03-05");
  BOOST_TEST(read("%F %I:%M:%S.%f %p %z", "2024-03-05 02:30:00.25 PM -01:00") == "2024-03-05T15:30:00.25Z");
  BOOST_TEST(read("%G-W%V", "2020-W53") == "2020-12-28");
  BOOST_TEST(read("%g-W%V-%u", "20-W53-7") == "2021-01-03");
  BOOST_TEST(read("%F %I%P", "2024-03-05 2pm") == "2024-03-05T14:00:00");
  BOOST_TEST(read("%Y %W", "2023 0") == "2023-01-01");
  BOOST_TEST(read("%s", "86400") == "1970-01-02");
  BOOST_TEST(read("%s", "-0.25") == "1969-12-31T23:59:59.75");
  for (const auto& [format, text] : Pairs{{"%s", "1700000000000"},
                                          {"%d/%m/%Y", "5/3/24"},
                                          {"%d/%m/%Y", "29/2/2023"},
                                          {"%d/%m/%Y", "5/3/2024 1:00"},
                                          {"%G-W%V", "2021-W53"},
                                          {"%Y %j", "2023 366"},
                                          {"%F %Z", "2024-03-05 EST"}}) {
    BOOST_CHECK_MESSAGE(read(format, text) == "bad", format << ' ' << text);
  }
  for (const char* format :
       {"", "yyyy-mm-dd", "%Y-%Q", "%Y%", "%H %p", "%s %Y", "%Y-%V", "%Y-%M-%d", "%F %z%z"})
    BOOST_CHECK_THROW(TimeFormat{format}, UsageError);
}

BOOST_AUTO_TEST_CASE(the_format_offered_for_a_clock_reads_it) {
  for (const std::string clock :
       {"", " 9:05", "T09:05:07.25Z", ", 9:05:07 pm", " 0905", " 09:05 -0330", " UTC"}) {
    const std::string text = "25/3/2024" + clock;
    BOOST_TEST(shown(TimeFormat("%d/%m/%Y" + clock_format_of(clock)).read(text)) == shown(read_stamp(text)));
  }
}

BOOST_AUTO_TEST_CASE(steps_back) {
  const auto back = [](const char* span, const char* time) {
    return TimeStyle().text(duration(span).before(read_stamp(time).time));
  };
  BOOST_TEST(back("1month", "2024-03-31") == "2024-02-29");
  BOOST_TEST(back("1month", "1900-03-31 12:00") == "1900-02-28T12:00:00");
  BOOST_TEST(back("2quarters", "2024-08-31") == "2024-02-29");
  BOOST_TEST(back("1year", "2024-02-29") == "2023-02-28");
  BOOST_TEST(back("2weeks", "1970-01-03") == "1969-12-20");
  BOOST_TEST(back("90min", "2000-03-01") == "2000-02-29T22:30:00");
  for (const char* span : {"40000years", "99999999999999999999999999weeks"})
    BOOST_TEST(
        (duration(span).before({}) == Time::min() && duration(span).before(Time::min()) == Time::min()));
}

BOOST_AUTO_TEST_CASE(the_end_is_the_next_whole_unit) {
  const Time time = read_stamp("1968-02-28T22:58:58.5").time;
  for (const auto& [span, end] : Pairs{{"5s", "1968-02-28T22:58:59"},
                                       {"5min", "1968-02-28T22:59:00"},
                                       {"5h", "1968-02-28T23:00:00"},
                                       {"5days", "1968-02-29"},
                                       {"5weeks", "1968-02-29"},
                                       {"5months", "1968-03-01"},
                                       {"5quarters", "1968-04-01"},
                                       {"5years", "1969-01-01"}}) {
    BOOST_TEST(TimeStyle().text(duration(span).end_after(time)) == end);
  }
  for (const auto& [number, end] : Pairs{{"4", "5"}, {"4.5", "5"}, {"-1e-30", "0"}, {"-1.5", "-1"}})
    BOOST_TEST(TimeStyle{.numbers = true}.text(duration("0.1").end_after(read_stamp(number).time)) == end);
}

BOOST_AUTO_TEST_CASE(what_is_no_span) {
  for (const char* text :
       {"", "days", "1.5days", "-1days", "-1", "7d", "3m", "2hs", "1.5rows", "120%", "1/0"})
    BOOST_CHECK_THROW(parse_span("--gap", text), UsageError);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
