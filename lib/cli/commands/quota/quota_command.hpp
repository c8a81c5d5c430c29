// All of strat-pct and strat-count, which differ only in how a hold-out's size is given.
#pragma once

#include <cstdint>
#include <vector>

#include "base/exact/fraction.hpp"
#include "cli/options/tool.hpp"

namespace stratfold {

// The splitting tools have these too.
namespace option {

extern const Choice<Rounding> round;
extern const Count at_least;

}  // namespace option

enum class QuotaTool : std::uint8_t { percent, count };

std::vector<OptionGroup> quota_options(QuotaTool tool);
// Those that -h shows.
std::vector<Option> common_quota_options(QuotaTool tool);

ExitStatus run_quotas(QuotaTool tool, const Arguments& arguments, Console& console);

}  // namespace stratfold
