// The jackknife's margin in plain floats, for the tests that compare it with the tools'.
#pragma once

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <iterator>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

namespace stratfold::testing {

// Up to the first word that is no number.
inline std::vector<double> figures_in(const std::string& report) {
  std::istringstream stream(report);
  return {std::istream_iterator<double>(stream), {}};
}

// At 95%, from the figure without each unit.
inline double jackknife_margin(const std::vector<double>& figures) {
  const auto count = static_cast<double>(figures.size());
  const double mean = std::reduce(figures.begin(), figures.end()) / count;
  double squares = 0;
  double fourth_powers = 0;
  for (const double figure : figures) {
    squares += std::pow(figure - mean, 2);
    fourth_powers += std::pow(figure - mean, 4);
  }
  const boost::math::students_t t(
      std::min(count - 1, 1 + std::floor(squares * squares / fourth_powers + 1e-9)));
  return quantile(t, 0.975) * std::sqrt(squares * (count - 1) / count);
}

}  // namespace stratfold::testing
