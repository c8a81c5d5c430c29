// Whatever is read as a time must print as text that is read as the same time, by the quick way and by
// strptime alike. A format or a span is refused, or else works on any text.
#include "fuzz.hpp"
#include "split/calendar/span.hpp"
#include "split/calendar/time_format.hpp"

namespace stratfold::testing {
namespace {

void check_printed_time(const Time& time, Reading reading, bool zoned) {
  const bool numbers = reading == Reading::number;
  const std::string text = TimeStyle{numbers, true, zoned}.text(time);
  for (const char* span : {"1s", "2weeks", "13months", "99999999999999999999years"}) {
    const Duration duration = *parse_span("", numbers ? "0.5" : span).duration();
    require(duration.before(time) < time && time < duration.end_after(time));
  }
  if (!numbers && text.find('-') != 4) return;  // an offset has led out of the years 0 to 9999
  const Stamp again = read_stamp(text);
  require(again.shape.allows(numbers ? reading : Reading::iso) && again.shape.zoned == zoned);
  require(again.by(numbers ? reading : Reading::iso) == time);
  if (!numbers) require(TimeFormat("%F" + clock_format_of(text.substr(10))).read(text).time == time);
}

}  // namespace

void fuzz_one(std::string_view input) {
  const auto mark = static_cast<DecimalMark>(choose(input, 3));
  const std::size_t bar = input.find('|');
  const std::string_view text = input.substr(0, bar);
  Stamp stamp = read_stamp(text, mark);
  if (stamp.shape.reading == Reading::none) require(!describe_time_fault(text, mark).problem.empty());
  try {
    if (bar != input.npos) stamp = TimeFormat(std::string(input.substr(bar + 1))).read(text);
    if (const Span span = parse_span("", text); span.duration())
      require(span.duration()->before({}) <= Time());
  } catch (const UsageError&) {  // a right answer
  }
  for (const Reading reading : {stamp.shape.reading, stamp.shape.other}) {
    if (reading != Reading::none) check_printed_time(stamp.by(reading), reading, stamp.shape.zoned);
  }
}

}  // namespace stratfold::testing
