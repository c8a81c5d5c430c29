#include "split/time/first_pass.hpp"

#include <algorithm>

#include "table/parquet/meanings.hpp"

namespace stratfold {
namespace {

// As pandas writes dates in JSON.
bool looks_like_milliseconds(const ColumnForm& form) {
  return form.example.size() >= 12 && form.example.size() <= 13 && is_digits(form.example);
}

Cure bare_number_for(const ColumnForm& form) {
  return concat("give a bare number",
                looks_like_milliseconds(form) ? ", such as 86400000 for a day of milliseconds" : "");
}

bool is_in_months(const Span& span) {
  return span.duration() && span.duration()->unit >= TimeUnit::month;
}

}  // namespace

ColumnForm settle_times(const ShapeCounts& shapes, const Table& table, Observer& observer) {
  const auto locate = [&](const Diagnostic& diagnostic, Place place) { return table.at(diagnostic, place); };
  ColumnForm form = shapes.settle(table.request().input.skip_bad, locate, observer);
  if (form.rows == 0)
    throw Error(table.name(), 0, "no row has a time", {"check the input and the column of --time"});
  form.periods = time_of_periods(*table.layout(), table.request());
  if (form.periods) form.number_dates.reset();
  return form;
}

Cure to_read_numbers_as_dates(const ColumnForm& form) {
  if (form.periods)
    return concat("write -t ", printable(*form.periods, 40),
                  ".day for the days on which these periods start");
  if (form.example.size() == 4) return pass("--time-format", " %Y if they are years");
  if (looks_like_milliseconds(form)) return "save the times in ISO 8601, as date_format='iso' does in pandas";
  return pass("--time-format", " if they stand for dates: %s for seconds since 1970, %Y%m for 202403");
}

void check_span(const Span& span, const ColumnForm& form, const Table& table) {
  const std::string times = concat(", but times such as ", quote(form.example), " are ");
  if (span.is_number() && !form.style.numbers) {
    const std::string count = is_digits(span.text) ? span.text : "7";
    throw Error(table.name(), 0, concat("the span ", quote(span.text), " has no unit", times, "dates"),
                {concat("give it one, as in ", count, "days or ", count, "rows")});
  }
  if (span.is_calendar() && form.style.numbers) {
    throw Error(table.name(), 0,
                concat("the span ", quote(span.text), " is a duration", times, "plain numbers"),
                {bare_number_for(form), to_read_numbers_as_dates(form)});
  }
}

void doubt_reading(const ColumnForm& form, const std::vector<Span>& cuts, const std::vector<Span>& others,
                   const std::optional<std::vector<Time>>& bounds, Observer& observer) {
  std::vector<Span> spans = cuts;
  spans.insert(spans.end(), others.begin(), others.end());
  if (form.number_dates &&
      form.number_dates->would_cut_otherwise(bounds, std::ranges::any_of(spans, &Span::is_number))) {
    observer.doubt(Doubt::dates, {concat("times such as ", quote(form.example),
                                         " look like dates, but would be read as plain numbers"),
                                  form.number_dates->cures()});
  }

  // Where all spans are in months, every cut is at the start of one.
  const std::string& moved =
      !cuts.empty() && std::ranges::all_of(spans, is_in_months) ? form.moved_month : form.moved_day;
  // Days that are counted back from a row are the same on every clock that keeps one offset.
  const auto depends_on_clock = [&](const Span& span) {
    return is_in_months(span) || (span.is_days_or_more() && form.offsets_differ);
  };
  if (!moved.empty() &&
      (std::ranges::any_of(cuts, &Span::is_days_or_more) || std::ranges::any_of(others, depends_on_clock))) {
    observer.doubt(Doubt::zone, {concat("days and months would be those of UTC, where ", quote(moved),
                                        " is on another date"),
                                 {pass("--local-time", " to count those of each time's own clock")}});
  }
}

}  // namespace stratfold
