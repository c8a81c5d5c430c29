#include "split/time/column_form.hpp"

#include <algorithm>

namespace stratfold {
namespace {

// Day first and month first are one form, which the first of them stands for.
Reading form_of_reading(Reading reading) {
  if (reading == Reading::month_slashes) return Reading::day_slashes;
  return reading == Reading::month_dashes ? Reading::day_dashes : reading;
}

bool has_form(const StampShape& shape, Reading form) {
  return form_of_reading(shape.reading) == form || shape.other == form;
}

// The rows of the kinds whose shapes pass a test.
std::uint64_t rows_with_shape(const auto& kinds, auto test) {
  std::uint64_t rows = 0;
  for (const auto& kind : kinds) rows += test(kind.shape) ? kind.rows : 0;
  return rows;
}

// The earliest kind whose shape passes a test, or null.
const auto* first_with_shape(const auto& kinds, auto test) {
  const auto found =
      std::find_if(kinds.begin(), kinds.end(), [&](const auto& kind) { return test(kind.shape); });
  return found == kinds.end() ? nullptr : &*found;
}

constexpr auto any_shape = [](const StampShape&) { return true; };

Cure pass_time_format(std::string_view format, std::string_view more) {
  return pass("--time-format", concat(" '", format, '\'', more));
}

}  // namespace

void ShapeCounts::merge(const ShapeCounts& other) {
  common_looks_ &= other.common_looks_;
  datelike_.insert(other.datelike_.begin(), other.datelike_.end());
  for (const Kind& kind : other.kinds_) {
    const auto same = std::ranges::find(kinds_, kind.shape, &Kind::shape);
    if (same == kinds_.end()) {
      kinds_.push_back(kind);
      continue;
    }
    const std::uint64_t rows = same->rows + kind.rows;
    const bool offsets_differ = same->offsets_differ || kind.offsets_differ || same->offset != kind.offset;
    if (kind.first < same->first) *same = kind;
    same->rows = rows;
    same->offsets_differ = offsets_differ;
  }
  std::ranges::sort(kinds_, {}, &Kind::first);
}

ShapeCounts::Kinds ShapeCounts::of_one_form(bool skip_bad, const Locate& locate, Observer& observer) const {
  const std::uint64_t all = rows_with_shape(kinds_, any_shape);
  Reading best = Reading::none;
  std::uint64_t most = 0;
  for (const Kind& kind : kinds_) {
    for (const Reading form : {form_of_reading(kind.shape.reading), kind.shape.other}) {
      if (form == Reading::none) continue;
      const std::uint64_t rows =
          rows_with_shape(kinds_, [&](const StampShape& s) { return has_form(s, form); });
      if (rows <= most) continue;
      most = rows;
      best = form;
    }
  }
  Kinds kept = kinds_;
  std::erase_if(kept, [&](const Kind& kind) { return !has_form(kind.shape, best); });
  if (most == all) return kept;

  const bool has_majority = most > all / 2;
  const Kind& odd =
      *first_with_shape(kinds_, [&](const StampShape& shape) { return !has_form(shape, best); });
  const std::string problem =
      concat("the time ", quote(odd.text), " is not written like ", quote(kept.front().text));
  if (!skip_bad || !has_majority) {
    Cures cures{"write all the times in one form"};
    if (has_majority) cures.push_back(pass("--skip-bad", " to leave such rows out of the result"));
    throw Error(locate({problem, cures}, odd.first));
  }
  observer.warn(
      locate({concat(problem, ", so ", count_of(all - most, "such row is", "such rows are"), " left out")},
             odd.first));
  return kept;
}

Reading ShapeCounts::order_of_days(const Kinds& kinds, Reading day_first, const Locate& locate) {
  const Reading month_first =
      day_first == Reading::day_slashes ? Reading::month_slashes : Reading::month_dashes;
  const Kind* const by_day =
      first_with_shape(kinds, [&](const StampShape& s) { return !s.allows(month_first); });
  const Kind* const by_month =
      first_with_shape(kinds, [&](const StampShape& s) { return !s.allows(day_first); });
  if (!by_day != !by_month) return by_day ? day_first : month_first;

  // A format must fit the whole value, so it gets the codes for the clock too.
  const std::string& text = kinds.front().text;
  const std::size_t date_end = std::min(text.find_first_not_of("0123456789/-"), text.size());
  const std::string clock = clock_format_of(std::string_view(text).substr(date_end));
  const Cures cures{pass_time_format(concat(format_of(day_first), clock), " if the day comes first"),
                    pass_time_format(concat(format_of(month_first), clock), " if the month does")};
  if (!by_day) {
    throw Error(
        locate({concat("no time shows whether ", quote(text), " has its day or its month first"), cures},
               kinds.front().first));
  }
  throw Error(locate(
      {concat(quote(by_day->text), " has its day first, but ", quote(by_month->text), " has its month first"),
       cures},
      std::max(by_day->first, by_month->first)));
}

// Doubts a number that is no date among many that are. Dates of eight digits need only be a majority. The
// other forms need nine rows in ten, since plain numbers often fit them by chance.
void ShapeCounts::doubt_stray_number(const Kinds& kinds, const Locate& locate, Observer& observer) {
  const std::uint64_t all = rows_with_shape(kinds, any_shape);
  const auto check = [&](auto is_date, std::uint64_t least, std::string_view format) {
    const Kind* const odd = first_with_shape(kinds, std::not_fn(is_date));
    if (!odd || rows_with_shape(kinds, is_date) < least) return;
    observer.doubt(Doubt::dates, locate({concat("most times look like dates, but ", quote(odd->text),
                                                " is none, so all would be read as plain numbers"),
                                         {pass("--na", " if it stands for a missing time"),
                                          pass_time_format(format, " to have such rows found")}},
                                        odd->first));
  };
  check([](const StampShape& shape) { return shape.allows(Reading::eight_digits); }, all / 2 + 1,
        format_of(Reading::eight_digits));
  const auto all_fit = [&](const NumberDateForm& form) {
    return std::ranges::all_of(kinds, [&](const Kind& kind) { return form.is_among(kind.shape.looks); });
  };
  if (std::ranges::any_of(number_date_forms, all_fit)) return;
  for (const NumberDateForm& form : number_date_forms) {
    if (form.has_century)
      check([&](const StampShape& shape) { return form.is_among(shape.looks); }, all - all / 10, form.format);
  }
}

void ShapeCounts::doubt_two_decimal_marks(const Kinds& kinds, Observer& observer) {
  const Kind* const point =
      first_with_shape(kinds, [](const StampShape& s) { return s.decimal_mark == '.'; });
  const Kind* const comma =
      first_with_shape(kinds, [](const StampShape& s) { return s.decimal_mark == ','; });
  if (!point || !comma) return;
  observer.doubt(Doubt::decimal, {concat("the times ", quote(point->text), " and ", quote(comma->text),
                                         " would both be read as decimals"),
                                  {"remove the mark that groups thousands, if one does"}});
}

ColumnForm ShapeCounts::settle(bool skip_bad, const Locate& locate, Observer& observer) const {
  if (kinds_.empty()) return {};
  const Kinds kinds = of_one_form(skip_bad, locate, observer);
  const Kind& first = kinds.front();
  Reading reading = form_of_reading(first.shape.reading);
  if (reading == Reading::day_slashes || reading == Reading::day_dashes) {
    reading = order_of_days(kinds, reading, locate);
  } else if (first_with_shape(kinds, [&](const StampShape& shape) { return !shape.allows(reading); })) {
    reading = first.shape.other;
  }
  std::optional<NumberDates> number_dates;
  if (reading == Reading::number) {
    doubt_stray_number(kinds, locate, observer);
    doubt_two_decimal_marks(kinds, observer);
    const bool lost_zero =
        first_with_shape(kinds, [](const StampShape& s) { return (s.looks & looks_cut_in_front) != 0; });
    if ((common_looks_ & ~looks_cut_in_front) != 0)
      number_dates.emplace(std::vector(datelike_.begin(), datelike_.end()), common_looks_, lost_zero);
  }

  const bool zoned = first.shape.zoned;
  if (const Kind* odd =
          first_with_shape(kinds, [&](const StampShape& shape) { return shape.zoned != zoned; })) {
    throw Error(locate({concat("the time ", quote(odd->text), zoned ? " has no" : " has an",
                               " offset from UTC, but ", quote(first.text), zoned ? " has one" : " has none"),
                        {"give every time its offset"}},
                       odd->first));
  }
  const auto sample_of = [&](bool StampShape::*trait) {
    const Kind* const kind = first_with_shape(kinds, [&](const StampShape& shape) { return shape.*trait; });
    return kind ? kind->text : "";
  };
  return {.reading = reading,
          .style = {.numbers = reading == Reading::number,
                    .clock = !sample_of(&StampShape::off_midnight).empty(),
                    .zoned = zoned},
          .rows = rows_with_shape(kinds, any_shape),
          .example = first.text,
          .moved_day = sample_of(&StampShape::moved_day),
          .moved_month = sample_of(&StampShape::moved_month),
          .has_other_forms = kinds.size() < kinds_.size(),
          .offsets_differ = std::ranges::any_of(
              kinds, [&](const Kind& kind) { return kind.offsets_differ || kind.offset != first.offset; }),
          .number_dates = std::move(number_dates)};
}

}  // namespace stratfold
