#include "split/calendar/format_advice.hpp"

#include <array>
#include <ctime>

#include "split/calendar/time_format.hpp"

namespace stratfold {
namespace {

// A clock time may follow these. Of those that fit one text, the likelier come first.
constexpr std::array advised_dates{"%m/%d/%y", "%d/%m/%y",      "%y/%m/%d",     "%d.%m.%y",   "%d-%m-%y",
                                   "%m-%d-%y", "%y-%m-%d",      "%d-%b-%y",     "%d %b %y",   "%m.%d.%Y",
                                   "%Y.%m.%d", "%A, %B %d, %Y", "%a, %d %b %Y", "%b. %d, %Y", "%d%b%Y",
                                   "%Y %m %d", "%Y-%m-%d",      "%Y/%m/%d",     "%d-%b-%Y",   "%b %d %Y"};
// No clock time may follow these.
constexpr std::array advised_wholes{"%b %Y",
                                    "%b-%Y",
                                    "%b-%y",
                                    "%m/%Y",
                                    "%m-%Y",
                                    "%Y/%m",
                                    "%Y %m",
                                    "%Y %b",
                                    "%G-W%V",
                                    "%G-W%V-%u",
                                    "%H:%M",
                                    "%H:%M:%S",
                                    "%a %b %d %H:%M:%S %Y"};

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

}  // namespace stratfold
