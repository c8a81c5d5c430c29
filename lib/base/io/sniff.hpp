// Recognises input that is not text.
#pragma once

#include <optional>
#include <string_view>

#include "base/diag/diagnostic.hpp"

namespace stratfold {

// So many of a file's first bytes are looked at.
constexpr std::size_t sniffed_bytes = 4096;

bool is_parquet(std::string_view first_bytes);
Diagnostic diagnose_encrypted_parquet();

// From the first bytes of a file: what it is and how to convert it, if it is a known packed format.
std::optional<Diagnostic> describe_container(std::string_view first_bytes);

// The same for any other binary data.
std::optional<Diagnostic> describe_binary(std::string_view first_bytes);

}  // namespace stratfold
