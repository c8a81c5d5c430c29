// Turns a diagnostic into the line that a user reads.
#pragma once

#include <set>
#include <string>

#include "base/diag/diagnostic.hpp"

namespace stratfold {

// Long names, such as "--ragged".
using Flags = std::set<std::string, std::less<>>;

// "file:line: problem; cure, or another", with the first two cures that need no flag or one of `addable`.
// A doubt ends with the flag that allows it.
std::string render(const Diagnostic& diagnostic, const Flags& addable);

}  // namespace stratfold
