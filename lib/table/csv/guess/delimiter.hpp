// Guesses a table's delimiter from its first bytes.
#pragma once

#include <optional>
#include <string_view>

#include "table/records/request.hpp"

namespace stratfold {

// In order of preference.
constexpr std::string_view delimiter_candidates = "\t;,|";

// The tab, semicolon, comma or bar that stands outside quotes in most rows, if one does. `whole` says that
// the text is all there is; otherwise its last row may be cut short.
std::optional<Delimiter> detect_delimiter(std::string_view text, bool whole, const TableRequest& request);

// The delimiter of Excel's "sep=;" line, if the line is one.
std::optional<Delimiter> declared_delimiter(std::string_view line);

}  // namespace stratfold
