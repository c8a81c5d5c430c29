#include "split/calendar/format_advice.hpp"

#include <algorithm>
#include <array>
#include <ctime>

#include "split/calendar/time_format.hpp"

namespace stratfold {
namespace {

// A clock time may follow these. Of those that fit one text, the likelier come first.
constexpr std::array advised_dates{
    "%m/%d/%y", "%d/%m/%y", "%y/%m/%d", "%d.%m.%y", "%d-%m-%y",      "%m-%d-%y",     "%y-%m-%d",
    "%d-%b-%y", "%d %b %y", "%m.%d.%Y", "%Y.%m.%d", "%A, %B %d, %Y", "%a, %d %b %Y", "%b. %d, %Y",
    "%d%b%Y",   "%Y %m %d", "%Y-%m-%d", "%Y/%m/%d", "%d-%b-%Y",      "%b %d %Y",     "%G-W%V-%u"};
// No clock time may follow these.
constexpr std::array advised_wholes{"%b %Y",   "%b-%Y", "%b-%y", "%m/%Y",    "%m-%Y",
                                    "%Y/%m",   "%Y %m", "%Y %b", "%G-W%V",   "%GW%V",
                                    "%GW%V%u", "%Y-%j", "%H:%M", "%H:%M:%S", "%a %b %d %H:%M:%S %Y"};

// The text will be copied into a format that the user pastes between quotes, so it must be safe there.
bool may_be_a_clock(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '%' && c != '\''; };
  return text.empty() || (text.size() > 4 && !is_digit(text.front()) && std::ranges::all_of(text, is_plain));
}

std::optional<Stamp> read_by_advised(const std::string& format, std::string_view text) {
  try {
    const Stamp stamp = TimeFormat(format).read(text);
    return stamp.shape.reading == Reading::none ? std::nullopt : std::optional(stamp);
  } catch (const UsageError&) {
    return std::nullopt;  // the codes made for an odd clock do not go together
  }
}

bool is_zone_name(std::string_view word) {
  const auto is_among = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
  };
  if (const std::size_t slash = word.find('/'); slash != word.npos)
    return slash > 1 && word.size() > slash + 2;
  const bool capitals = std::ranges::all_of(word, [](char c) { return c >= 'A' && c <= 'Z'; });
  if (!capitals || word.size() < 2 || word.size() > 5) return false;
  return word.ends_with('T') ? !is_among({"AT", "GMT", "OCT", "SAT", "SEPT"})
                             : is_among({"MSK", "WIB", "WITA"});
}

}  // namespace

Cures formats_that_read(std::string_view text) {
  Cures cures;
  std::optional<Time> offered;
  const auto offer = [&](const std::string& format) {
    const std::optional<Stamp> stamp = cures.size() < 2 ? read_by_advised(format, text) : std::nullopt;
    if (!stamp || stamp->time == offered) return;
    offered = stamp->time;
    const std::string meant =
        format.starts_with("%H") ? "a time of day" : TimeStyle{.zoned = stamp->shape.zoned}.text(stamp->time);
    cures.push_back(pass("--time-format", concat(" '", format, "' if it is ", meant)));
  };
  const std::string ended(text);
  for (const char* const date : advised_dates) {
    std::tm unused{};
    const char* const clock = strptime(ended.c_str(), date, &unused);
    if (clock && may_be_a_clock(clock)) offer(date + clock_format_of(clock));
  }
  for (const char* const whole : advised_wholes) offer(whole);
  return cures;
}

std::optional<std::string_view> zone_name_in(std::string_view text) {
  // A name follows a date or a clock time, and so some digits.
  for (std::size_t at = 0, digits = 0; at < text.size(); ++at) {
    digits += is_digit(text[at]);
    if (digits < 3 || !is_letter(text[at])) continue;
    const std::size_t start = at;
    while (at + 1 < text.size() && (is_letter(text[at + 1]) || text[at + 1] == '/' || text[at + 1] == '_'))
      ++at;
    if (const std::string_view word = text.substr(start, at + 1 - start); is_zone_name(word)) return word;
  }
  return std::nullopt;
}

// With two cures, --skip-bad is not offered: it would drop every row, or those of half the year.
Diagnostic describe_zone_name(std::string_view text, std::string_view zone) {
  return {concat(quote(text), " gives its time zone by the name ", quote(zone)),
          {"write each time's offset, such as -07:00, in place of the name", "convert the times to UTC"}};
}

}  // namespace stratfold
