// Turns a run of rows that have their parts into the text for each output: with new fields, or sorted by
// part.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/io/output.hpp"
#include "split/methods/method.hpp"
#include "split/write/destination.hpp"
#include "table/records/records.hpp"

namespace stratfold {

struct RowSpan {
  std::uint32_t begin;
  std::uint32_t last;  // the last byte of its line end
};

// At least one row of a chunk.
struct RowRun {
  const char* text;  // the chunk's, with its padding
  std::span<const RowSpan> spans;
  const Insertion* insertions;              // for each row; or null, if all take new fields at their ends
  const Part* parts;                        // row by row, then round by round
  std::span<const Membership> memberships;  // in place of the parts, for an arranger that takes a list
  // "\n", unless the last row had no line end: then the file's kind, to replace the LF that the reader added.
  std::string_view last_line_end;
};

struct Arranged {
  std::string buffer;
  std::vector<std::pair<Output*, std::string_view>> pieces;
};

// Threads may use one at the same time.
class Arranger {
 public:
  virtual ~Arranger() = default;

  virtual std::span<Output* const> outputs() const = 0;
  virtual bool takes_list() const { return false; }
  // About how many bytes more are made of a row of that size.
  virtual std::size_t growth(std::size_t row_bytes) const = 0;
  // Adds the pieces, which point into the buffer.
  virtual void arrange(const RowRun& run, Arranged& arranged) const = 0;
};

std::unique_ptr<Arranger> append_columns(const Layout& layout, const NewColumns& columns, Output& output);

// The rows that have this part in this round go to this one of the outputs. All the routes to one output are
// of one round. If there is only one round, the part may be no_part.
struct Route {
  std::size_t round;
  Part part;
  std::size_t output;
};
std::unique_ptr<Arranger> route_rows(std::vector<Output*> outputs, std::span<const Route> routes,
                                     std::size_t rounds);

}  // namespace stratfold
