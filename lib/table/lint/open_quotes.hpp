// Between tabs a row is one line, so a quoted field with a line break in it is torn into false rows. This
// finds the first line that opens a quote which a later line closes.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "table/records/chunk.hpp"

namespace stratfold {

class OpenQuotes {
 public:
  struct Opening {
    Place place;
    std::string text;  // from the quote to the end of its line
  };

  // For each chunk, in any order and on any thread. Where all rows are regular, none leaves a quote open.
  void see(std::string_view text, std::uint32_t chunk, bool all_regular);
  std::optional<Opening> first_closed() const;

 private:
  struct Seen {
    std::optional<bool> closes;  // a quote from an earlier chunk; none if it has no say
    std::optional<Opening> closed;
    std::optional<Opening> left_open;
  };

  std::mutex mutex_;
  std::vector<Seen> chunks_;
};

}  // namespace stratfold
