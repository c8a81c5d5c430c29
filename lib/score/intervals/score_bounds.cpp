#include "score/intervals/score_bounds.hpp"

#include "score/intervals/soft_float.hpp"

namespace stratfold {

// The offsets x solve x^2 = k (1 + a x) (1 - b x). The one nearer 0 comes from their product, since a
// subtraction would lose digits.
std::pair<Fraction, Fraction> wilson_offsets(const Fraction& squared_margin,
                                             const std::optional<Fraction>& room_below,
                                             const std::optional<Fraction>& room_above) {
  const SoftFloat k = to_soft_float(squared_margin);
  const SoftFloat a = room_below ? 1 / to_soft_float(*room_below) : 0;
  const SoftFloat b = room_above ? 1 / to_soft_float(*room_above) : 0;
  const SoftFloat sum = k * abs(a - b) + sqrt(k * k * (a + b) * (a + b) + 4 * k);
  const SoftFloat farther = sum / (2 + 2 * k * a * b);
  const SoftFloat nearer = 2 * k / sum;
  return {from_soft_float(a > b ? -nearer : -farther), from_soft_float(a > b ? farther : nearer)};
}

// By bisection. The score test rejects a difference d if excess^2 > z^2 n (2 q + d (1 - d)), where q, the
// likeliest share of losses, is (sqrt(k^2 + 8 n losses d (1 - d)) - k) / (4 n). Roots are slow, so this
// solves for the root and compares squares.
Fraction tango_low(std::uint64_t wins, std::uint64_t losses, std::uint64_t rows, const Fraction& z) {
  if (losses == rows) return {-1};
  const SoftFloat n = rows;
  const SoftFloat lead = SoftFloat(wins) - losses;
  const SoftFloat corrected_lead = lead - ldexp(SoftFloat(1), -1);
  const SoftFloat slope = 2 * n - lead;
  const SoftFloat differing = wins + losses;
  const SoftFloat four_losses = 4 * SoftFloat(losses);
  const SoftFloat factor = 2 / to_soft_float(z * z);
  const auto is_rejected = [&](const SoftFloat& d) {
    const SoftFloat expected = n * d;
    const SoftFloat excess = corrected_lead - expected;
    const SoftFloat k = slope * d - differing;
    const SoftFloat spread = ldexp(expected * (1 - d), 1);
    const SoftFloat most_root = factor * excess * excess - spread + k;
    return excess > 0 && most_root > 0 && most_root * most_root > k * k + four_losses * spread;
  };
  constexpr int halvings = 55;
  SoftFloat low = -1;
  SoftFloat step = lead / n + 1;
  for (int i = 0; i < halvings; ++i) {
    step = ldexp(step, -1);
    if (is_rejected(low + step)) low += step;
  }
  return from_soft_float(low);
}

}  // namespace stratfold
