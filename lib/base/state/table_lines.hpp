// The lines of a state that describe the table and not its cells: its shape, and the rows left out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "base/state/envelope_reader.hpp"
#include "base/tally/summary.hpp"

namespace stratfold {

void write_table_lines(const std::optional<KeyShape>& shape, const MissingCounts& missing,
                       std::uint64_t skipped, StateWriter& writer);

// Those of many states, added up.
struct TableLines {
  // False if the line is malformed, or of another kind.
  bool take(const StateLine& line);
  // A cell has so many fields that the shape must account for.
  void note_key_fields(std::size_t count);
  // Throws Error unless the shapes and the cells agree. Warns of skipped rows.
  void finish(const std::string& source, Observer& observer) const;

  std::optional<KeyShape> shape;
  MissingCounts missing;
  std::uint64_t skipped = 0;

 private:
  std::optional<std::size_t> key_fields_;
  bool agree_ = true;
};

}  // namespace stratfold
