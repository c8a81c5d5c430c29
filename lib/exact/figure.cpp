#include "exact/figure.hpp"

namespace stratfold {
namespace {

// floor(factor * the signed root of square), for a positive factor.
Integer floor_of_root(const Fraction& square, const Integer& factor) {
  const Fraction scaled{abs(square.numerator) * factor * factor, square.denominator};
  Integer root = round(scaled, Rounding::down).square_root();
  if (square.numerator >= 0) return root;
  return Fraction{root * root} == scaled ? -root : -root - 1;
}

}  // namespace

Figure Figure::ratio(const Fraction& numerator, const Fraction& denominator) {
  return denominator.numerator <= 0 ? Figure() : Figure(numerator / denominator);
}

Figure Figure::root(Fraction square) {
  Figure figure(std::move(square));
  figure.is_root_ = true;
  return figure;
}

Figure Figure::mean(const std::vector<Figure>& figures) {
  std::vector<Fraction> terms;
  for (const Figure& figure : figures) {
    if (!figure.defined()) return {};
    terms.push_back(figure.fraction());
  }
  return ratio(sum(std::move(terms)), {figures.size()});
}

Fraction Figure::fraction() const {
  if (!is_root_) return *value_;
  const Integer unit = Integer::power_of_ten(guard_places);
  return {-floor_of_root(Fraction{} - *value_, unit), unit};
}

std::string Figure::decimal(int places) const {
  if (!is_root_) return decimal_text(*value_, places);
  // floor(x + 1/2) = floor((floor(2x) + 1) / 2)
  return units_text((floor_of_root(*value_, Integer::power_of_ten(places) * 2) + 1) / 2, places);
}

}  // namespace stratfold
