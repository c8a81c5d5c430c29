// How a test says that it cannot run here.
#pragma once

#include <string_view>

namespace stratfold::testing {

// Write `if (!possible) return skip("why not");`. The case is reported as a skip, and the others still run.
void skip(std::string_view why);

}  // namespace stratfold::testing
