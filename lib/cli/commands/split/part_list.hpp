// Lists of named parts, as --part takes them.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "quota/share.hpp"
#include "split/time/request.hpp"

namespace stratfold {

// Each NAME=VALUE, trimmed. `example` is one such, for the message.
std::vector<std::pair<std::string, std::string>> named_items(const std::vector<std::string>& items,
                                                             std::string_view example = "test=10%");

// Throws UsageError unless the names are few enough, distinct, and fit to be values and files.
void check_part_names(const std::vector<std::string>& names);

// A number of rows, or a share, with its unit.
Size parse_part_size(std::string_view text);

// Whether the shares total exactly 100%. Throws UsageError if the parts total more.
bool shares_are_whole(const std::vector<Size>& sizes);

// The values of time-split's --part: all of them from:TIME, or else spans of one kind.
TimeRequest::Cuts parse_time_parts(const std::vector<std::string>& values);

}  // namespace stratfold
