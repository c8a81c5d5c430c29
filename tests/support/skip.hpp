// How a test says that it cannot run here.
#pragma once

#include <string_view>

namespace stratfold::testing {

// Write `if (!possible) return skip("why not");`. The other tests still run. The program prints the reason,
// and unless a test fails it ends with status 77, which Meson and .ci/run count as a skip.
void skip(std::string_view why);

}  // namespace stratfold::testing
