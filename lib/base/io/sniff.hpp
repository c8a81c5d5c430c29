// Recognises input that is not text.
#pragma once

#include <optional>
#include <string_view>

#include "base/diag/diagnostic.hpp"

namespace stratfold {

// From the first bytes of a file: what it is and how to convert it, if it is a known packed format.
std::optional<Diagnostic> describe_container(std::string_view first_bytes);

// The same for any other binary data, and for UTF-16 without a byte order mark.
std::optional<Diagnostic> describe_binary(std::string_view first_bytes);

}  // namespace stratfold
