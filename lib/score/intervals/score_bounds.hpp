// The ends of score intervals, in which the standard error is that at the end and not that at the figure.
// They are computed in the software float.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "base/exact/fraction.hpp"

namespace stratfold {

// Wilson's shape for any figure: what to add to it for the low end and for the high one. The margin is the
// one that a symmetric interval would have. The rooms are the figure's distances from the ends of its range,
// which are positive, or nothing where there is no end.
std::pair<Fraction, Fraction> wilson_offsets(const Fraction& squared_margin,
                                             const std::optional<Fraction>& room_below,
                                             const std::optional<Fraction>& room_above);

// The low end of Tango's interval for (wins - losses) / rows, corrected by half a row, to 16 places. `z` is
// the normal distribution's critical value.
Fraction tango_low(std::uint64_t wins, std::uint64_t losses, std::uint64_t rows, const Fraction& z);

}  // namespace stratfold
