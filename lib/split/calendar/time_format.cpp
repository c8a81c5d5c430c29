#include "split/calendar/time_format.hpp"

#include <algorithm>
#include <ctime>

#include "split/calendar/format_advice.hpp"

namespace stratfold {
namespace {

constexpr std::string_view library_codes = "aAbBcCdDeFhHIklmMnprRStTuwxXyY%";
constexpr std::string_view own_time_codes = "fgGjsUVWzZ";
// Stands for a field that is read here, in the format and in the text alike, so that strptime sees all the
// rest in one call: it keeps what %I said for %p, say.
constexpr char own_field_placeholder = '\x01';

// The day of a numbered week. Without a weekday, that is its first.
std::optional<std::chrono::sys_days> day_in_week(char code, std::chrono::year year, int week,
                                                 std::optional<std::chrono::weekday> weekday) {
  namespace chrono = std::chrono;
  const chrono::weekday start = code == 'U' ? chrono::Sunday : chrono::Monday;
  const chrono::sys_days new_year(year / 1 / 1);
  // An ISO year has the weeks whose Thursdays it has.
  const chrono::sys_days first = code == 'V'
                                     ? chrono::sys_days(year / 1 / chrono::Thursday[1]) - chrono::days(3)
                                     : chrono::sys_days(year / 1 / start[1]);
  const chrono::sys_days begins = first + chrono::weeks(week - 1);
  chrono::sys_days day = begins + (weekday.value_or(start) - start);
  if (code != 'V' && !weekday) day = std::max(day, new_year);
  const chrono::year_month_day witness(code == 'V' ? begins + chrono::days(3) : day);
  return witness.year() == year ? std::optional(day) : std::nullopt;
}

// The full width of each number that a code reads, with a space wherever something else comes. A star is a
// number of any length.
std::string_view widths_of(char code) {
  const auto is_among = [&](std::string_view codes) { return codes.find(code) != codes.npos; };
  if (is_among("CdegHIklmMSUVWy")) return "2";
  if (is_among("GY")) return "4";
  if (is_among("uw")) return "1";
  if (is_among("fs")) return "*";
  if (is_among("DTxX")) return "2 2 2";
  switch (code) {
    case 'c':
      return " 2 2 2 2 4";
    case 'F':
      return "4 2 2";
    case 'j':
      return "3";
    case 'r':
      return "2 2 2 ";
    case 'R':
      return "2 2";
    default:
      return " ";
  }
}

// Empty if the text has fewer.
std::string_view digit_run(std::string_view text, std::size_t index) {
  std::string_view run;
  for (std::size_t i = 0; i <= index; ++i) {
    const auto begin = std::ranges::find_if(text, is_digit);
    run = {begin, std::find_if_not(begin, text.end(), is_digit)};
    text = {run.end(), text.end()};
  }
  return run;
}

// Adds every way to divide the digits among numbers of these widths, each padded with zeros, after `padded`.
// Only a year must be written in full.
void list_divisions(std::string_view digits, std::string_view widths, const std::string& padded,
                    std::vector<std::string>& divisions) {
  if (widths.empty()) {
    if (digits.empty()) divisions.push_back(padded);
    return;
  }
  const auto width = static_cast<std::size_t>(widths.front() - '0');
  for (std::size_t length = width == 4 ? 4 : 1; length <= std::min(width, digits.size()); ++length) {
    list_divisions(digits.substr(length), widths.substr(1),
                   concat(padded, std::string(width - length, '0'), digits.substr(0, length)), divisions);
  }
}

}  // namespace

struct TimeFormat::OwnFields {
  Clock clock;
  std::optional<std::int64_t> seconds;  // since 1970, or before it
  bool before_1970 = false;
  int week_year = 0;
  char count_code = 0;  // of a week, or of a day of the year
  int count = 0;
};

TimeFormat::TimeFormat(std::string text) : text_(std::move(text)) {
  std::string widths;
  for (std::size_t i = 0; i < text_.size(); ++i) {
    if (text_[i] != '%') {
      masked_ += text_[i];
      widths += is_digit(text_[i]) ? '1' : ' ';
      continue;
    }
    // These say how a field is padded or written, which makes no difference to reading it.
    const std::size_t letter = std::min(text_.find_first_not_of("-_0^#:EO", i + 1), text_.size());
    const char code = text_[letter] == 'P' ? 'p' : text_[letter];
    if (own_time_codes.find(code) != own_time_codes.npos) {
      if (has_any({&code, 1})) throw UsageError(concat("--time-format has %", code, " twice"), {"drop one"});
      own_codes_.push_back({code, masked_});
      masked_ += own_field_placeholder;
    } else if (library_codes.find(code) != library_codes.npos) {
      masked_ += concat('%', code);
    } else {
      throw UsageError(concat("--time-format has no code ", quote(text_.substr(i, letter + 1 - i))),
                       {"use those of strptime, as in '%d/%m/%Y %H:%M:%S'"});
    }
    codes_ += code;
    widths += widths_of(code);
    i = letter;
  }
  check_codes();
  find_touching_codes(widths);
}

void TimeFormat::find_touching_codes(std::string_view widths) {
  std::size_t run = 0;
  for (const std::string_view joined : split_at(widths, ' ')) {
    // A run longer than any date and time would have too many divisions to try.
    if (joined.size() > 1 && joined.size() <= 12 && is_digits(joined)) {
      TouchingCodes& codes = touching_.emplace_back(TouchingCodes{run, std::string(joined), 0});
      for (const char width : joined) codes.full_length += static_cast<std::size_t>(width - '0');
    }
    run += !joined.empty();
  }
}

void TimeFormat::check_codes() const {
  const auto refuse = [&](bool wrong, std::string_view problem, const char* cure) {
    if (wrong) throw UsageError(concat("--time-format ", quote(text_), ' ', problem), {cure});
  };
  const bool has_day = has_any("cdDeFx");
  refuse(codes_.find_first_not_of("%aAnptuwzZ") == codes_.npos, "has no code for a date or a time",
         "use those of strptime, as in '%d/%m/%Y %H:%M:%S'");
  refuse(has_any("p") && !has_any("Ilr"), "has %p beside a 24-hour clock", "write %I for the hour");
  refuse(has_any("s") && codes_.find_first_not_of("%fnstzZ") != codes_.npos, "has more than %s can use",
         "drop the other codes");
  refuse(has_any("gG") != has_any("V"), "has half of an ISO week",
         "write %G for its year and %V for the week");
  refuse(std::ranges::count_if(codes_, [](char code) { return std::string_view("jUVW").find(code) < 4; }) > 1,
         "counts the year's days or weeks twice", "keep one of %j, %U, %V and %W");
  refuse(has_any("M") && has_day && !has_any("bBcDFhHIklmrRTxX"), "has minutes but no month",
         "write %m for the month");
}

bool TimeFormat::take_own(char code, std::string_view& text, OwnFields& fields) const {
  if (code == 'f') return take_nanos(text, fields.clock.nanos);
  if (code == 'z' || code == 'Z') return take_offset(text, fields.clock);
  if (code == 'G') return take_number(text, 4, 4, fields.week_year);
  if (code == 'g') {
    if (!take_number(text, 2, 2, fields.week_year)) return false;
    fields.week_year += fields.week_year < 69 ? 2000 : 1900;  // as for %y
    return true;
  }
  if (code != 's') {
    fields.count_code = code;
    return take_number(text, 1, code == 'j' ? 3 : 2, fields.count);
  }
  fields.before_1970 = take_byte(text, '-');
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  // Twelve digits would be past the year 5000: such a count is of milliseconds.
  const auto seconds = parse_count(digits);
  if (!seconds || *seconds >= 100'000'000'000) return false;
  fields.seconds = static_cast<std::int64_t>(*seconds);
  return has_any("f") || !take_byte(text, '.') || take_nanos(text, fields.clock.nanos);
}

// strptime gives each code as many digits as it can take, though 1032024 is as well 1 March as 10 March.
std::optional<Time> TimeFormat::other_division(std::string_view text, const Time& time) const {
  for (const auto& [run, widths, full_length] : touching_) {
    const std::string_view digits = digit_run(text, run);
    if (digits.size() >= full_length) continue;
    std::vector<std::string> divisions;
    list_divisions(digits, widths, {}, divisions);
    for (const std::string& padded : divisions) {
      const Stamp other = read_greedily(concat(std::string_view(text.begin(), digits.begin()), padded,
                                               std::string_view(digits.end(), text.end())));
      if (other.shape.reading != Reading::none && other.time != time) return other.time;
    }
  }
  return std::nullopt;
}

Stamp TimeFormat::read(std::string_view text) const {
  const Stamp stamp = read_greedily(text);
  return stamp.shape.reading != Reading::none && other_division(text, stamp.time) ? Stamp() : stamp;
}

Diagnostic TimeFormat::describe_fault(std::string_view text) const {
  if (const Stamp stamp = read_greedily(text); stamp.shape.reading != Reading::none) {
    const TimeStyle style{.zoned = stamp.shape.zoned};
    return {concat("by ", quote(text_), ", ", quote(text), " could be ", style.text(stamp.time), " or ",
                   style.text(other_division(text, stamp.time).value())),
            {"put back the leading zeros that it has lost"}};
  }
  if (const auto zone = zone_name_in(text); zone && text_.find(*zone) == text_.npos)
    return describe_zone_name(text, *zone);
  return {concat(quote(text), " is not a time of the form ", quote(text_)),
          {"correct it, or make --time-format fit the whole value"}};
}

Stamp TimeFormat::read_greedily(std::string_view text) const {
  namespace chrono = std::chrono;
  std::string masked(text);
  OwnFields own;
  for (const auto& [code, before] : own_codes_) {
    std::tm unused{};
    const char* const field = strptime(masked.c_str(), before.c_str(), &unused);
    if (!field) return {};
    const auto start = static_cast<std::size_t>(field - masked.data());
    std::string_view rest = std::string_view(masked).substr(start);
    if (!take_own(code, rest, own)) return {};
    masked.replace(start, masked.size() - start - rest.size(), 1, own_field_placeholder);
  }
  std::tm fields{};
  fields.tm_year = 72;  // a leap year, for formats that have none
  fields.tm_mday = 1;
  if (strptime(masked.c_str(), masked_.c_str(), &fields) != masked.data() + masked.size()) return {};

  Clock& clock = own.clock;
  if (own.seconds) {
    const Time time{(Int128{*own.seconds} * nanos_per_second + clock.nanos) * (own.before_1970 ? -1 : 1)};
    const auto nanos = static_cast<std::int64_t>((time - time.floor(nanos_per_day)).nanos);
    return {Reading::given, time.day(), {.nanos = nanos, .zoned = clock.zoned}};
  }
  const chrono::year year(own.count_code == 'V' ? own.week_year : fields.tm_year + 1900);
  // %Y would take the 24 of 5/3/24 for a year of the first century.
  if (int{year} < 1000 && text.find(std::to_string(10'000 + int{year}).substr(1)) == text.npos) return {};
  std::optional<chrono::sys_days> day;
  if (own.count_code == 'j') {
    if (own.count >= 1 && own.count <= (year.is_leap() ? 366 : 365))
      day = chrono::sys_days(year / 1 / 1) + chrono::days(own.count - 1);
  } else if (own.count_code != 0 && !has_any("cdDeFx")) {
    const chrono::weekday weekday(static_cast<unsigned>(fields.tm_wday));
    day =
        day_in_week(own.count_code, year, own.count, has_any("aAuw") ? std::optional(weekday) : std::nullopt);
  } else if (const auto date = year / (fields.tm_mon + 1) / fields.tm_mday; date.ok()) {
    day = date;
  }
  if (!day || fields.tm_sec > leap_second) return {};
  clock.nanos = nanos_of_day(fields.tm_hour, fields.tm_min, fields.tm_sec, clock.nanos);
  return {Reading::given, *day, clock};
}

}  // namespace stratfold
