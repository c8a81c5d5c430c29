// Reads a list that was printed into a field of text, for --multi list.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stratfold {

// The items of [a, b], ['a', 'b'], ['a' 'b'], [0 3], {a,b}, ('a',) or [], each followed by item_end; nothing
// for any other text. stratfold-spec(7) specifies this, since a split of sets depends on it.
std::optional<std::string> parse_written_list(std::string_view text);

}  // namespace stratfold
