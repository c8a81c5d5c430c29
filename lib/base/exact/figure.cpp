#include "base/exact/figure.hpp"

#include <algorithm>

namespace stratfold {
namespace {

constexpr std::size_t most_exact_terms = 100;

const Integer& guard_unit() {
  static const Integer unit = Integer::power_of_ten(guard_places);
  return unit;
}

// floor(factor * the signed root of square), for a positive factor.
Integer floor_of_root(const Fraction& square, const Integer& factor) {
  const Fraction scaled{abs(square.numerator) * factor * factor, square.denominator};
  Integer root = round(scaled, Rounding::down).square_root();
  if (square.numerator >= 0) return root;
  return Fraction{root * root} == scaled ? -root : -root - 1;
}

}  // namespace

Fraction round_up_at_guard(const Fraction& value) {
  return {round(value * Fraction{guard_unit()}, Rounding::up), guard_unit()};
}

Figure Figure::ratio(const Fraction& numerator, const Fraction& denominator) {
  return denominator.numerator <= 0 ? Figure() : Figure(numerator / denominator);
}

Figure Figure::root(Fraction square) {
  return {Form::root, std::move(square)};
}

Figure Figure::guarded(Fraction value) {
  return {Form::guarded, std::move(value)};
}

Figure Figure::mean(std::vector<Figure> figures) {
  if (figures.empty() || !std::ranges::all_of(figures, &Figure::defined)) return {};
  Figure figure(Form::mean, {});
  figure.terms_ = std::make_shared<const std::vector<Figure>>(std::move(figures));
  return figure;
}

Figure Figure::deviation(const std::vector<Figure>& figures) {
  if (figures.size() < 2 || !std::ranges::all_of(figures, &Figure::defined)) return {};
  return root(sample_variance(summable_terms(figures)));
}

std::vector<Fraction> summable_terms(const std::vector<Figure>& figures) {
  std::vector<Fraction> terms;
  terms.reserve(figures.size());
  for (const Figure& figure : figures)
    terms.push_back(figures.size() > most_exact_terms ? round_up_at_guard(figure.fraction())
                                                      : figure.fraction());
  return terms;
}

Fraction sample_variance(const std::vector<Fraction>& values) {
  std::vector<Fraction> squares;
  squares.reserve(values.size());
  for (const Fraction& value : values) squares.push_back(value * value);
  const Fraction count{values.size()};
  const Fraction total = sum(values);
  return (sum(std::move(squares)) * count - total * total) / (count * (count - Fraction{1}));
}

Fraction Figure::fraction() const {
  if (form_ == Form::root) return {-floor_of_root(Fraction{} - value_, guard_unit()), guard_unit()};
  if (form_ != Form::mean) return value_;
  std::vector<Fraction> terms;
  for (const Figure& term : *terms_) terms.push_back(term.fraction());
  return sum(std::move(terms)) / Fraction{terms_->size()};
}

Integer Figure::floor_times(const Integer& factor) const {
  return form_ == Form::root ? floor_of_root(value_, factor)
                             : round(fraction() * Fraction{factor}, Rounding::down);
}

std::string Figure::decimal(int places) const {
  // floor(x + 1/2) = floor((floor(2x) + 1) / 2)
  if (form_ == Form::root)
    return units_text((floor_times(Integer::power_of_ten(places) * 2) + 1) / 2, places);
  if (form_ != Form::mean) return decimal_text(value_, places);
  // Each term lies within one small unit above its floor. Unless the mean is next to a tie, that decides.
  constexpr int finer = 4096;
  const Integer factor = Integer::power_of_ten(places) * finer;
  const Integer count = terms_->size();
  Integer floors;
  for (const Figure& term : *terms_) floors += term.floor_times(factor);
  const Integer least = round({floors, count * finer}, Rounding::nearest);
  if (least == round({floors + count, count * finer}, Rounding::nearest)) return units_text(least, places);
  return decimal_text(fraction(), places);
}

bool Figure::has_guard_digits() const {
  if (form_ == Form::mean) return std::ranges::any_of(*terms_, &Figure::has_guard_digits);
  return form_ != Form::exact && form_ != Form::count;
}

std::strong_ordering Figure::compare(const Fraction& bound) const {
  if (form_ == Form::root) return value_ <=> bound * Fraction{abs(bound.numerator), bound.denominator};
  const Fraction excess = fraction() - bound;
  const bool within_guard = has_guard_digits() && excess.numerator > 0 && excess <= Fraction{1, guard_unit()};
  return within_guard ? std::strong_ordering::equal : excess.numerator <=> 0;
}

}  // namespace stratfold
