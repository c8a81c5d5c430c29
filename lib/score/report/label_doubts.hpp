// Notices that the two columns of a classification hold something else than one label each.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "base/diag/diagnostic.hpp"
#include "base/text/sameness.hpp"

namespace stratfold {

// Each side's distinct labels come with their rows. Returns the likeliest mistake, if there is one.
std::optional<Diagnostic> doubt_predicted_labels(const std::map<std::string, std::uint64_t>& actual,
                                                 const std::map<std::string, std::uint64_t>& predicted,
                                                 Spelling spelling);

// Where all actuals are truth values, and one of them is also spelt the other way, as true beside 1.
std::optional<Diagnostic> doubt_mixed_truths(const std::map<std::string, std::uint64_t>& actual,
                                             const std::map<std::string, std::uint64_t>& predicted,
                                             Spelling spelling);

}  // namespace stratfold
