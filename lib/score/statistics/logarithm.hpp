// Natural logarithms of exact decimals, computed in integers. A result depends on the value alone, not on
// its spelling or the machine, and is within 10^-17 of the truth. States hold sums of these results, so
// stratfold-spec(7) gives the steps, and no bit may change.
#pragma once

#include <cstdint>

#include "base/exact/int128.hpp"
#include "base/exact/number.hpp"

namespace stratfold {

// Results are in units of 10^-logarithm_scale, and less than 2^69 of them in size.
constexpr int logarithm_scale = 17;

// ln x, for x > 0.
Int128 logarithm(const Number& x);
// ln(1 + x), for x > -1.
Int128 logarithm_of_one_plus(const Number& x);

struct LogLoss {
  std::int64_t units;  // positive
  bool clipped;        // the outcome had a probability under 2^-52
};

// -ln p if the event happened, else -ln(1 - p), for p from 0 to 1. The outcome's probability counts as no
// less than 2^-52 and no more than 1 - 2^-52.
LogLoss log_loss(const Number& p, bool happened);

}  // namespace stratfold
