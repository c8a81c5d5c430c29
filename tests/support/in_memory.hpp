// Stand-ins for files and the console, for tests and fuzz targets that call the library.
#pragma once

#include <sys/mman.h>

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "base/io/descriptor.hpp"
#include "base/io/output.hpp"
#include "split/methods/random.hpp"
#include "table/rows/table.hpp"

namespace stratfold::testing {

class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes) : file_(memfd_create("input", MFD_CLOEXEC)) {
    write_fully(file_.get(), bytes, "memory");
  }
  std::string path() const { return concat("/proc/self/fd/", file_.get()); }

 private:
  Descriptor file_;
};

// Files that last as long as this does.
class Inputs {
 public:
  std::string add(std::string_view text) { return files_.emplace_back(text).path(); }

 private:
  std::deque<MemoryFile> files_;
};

inline std::string text_of(const Diagnostic& diagnostic) {
  std::string text = diagnostic.file.empty() ? "" : place(diagnostic.file, diagnostic.line) + ": ";
  text += diagnostic.problem;
  for (const Cure& cure : diagnostic.cures) text += "; " + cure.text;
  return text;
}

class Capture : public Output, public Observer {
 public:
  Capture() : Output(0) {}

  std::string text;
  std::vector<std::string> warnings;

 private:
  void on_warning(const Diagnostic& warning) override { warnings.push_back(text_of(warning)); }
  void put(std::string_view bytes) override { text += bytes; }
};

// Every column as text, with no value missing.
inline std::vector<ColumnUse> all_columns() {
  TableRequest request;
  declare<TextColumn>(request, {.columns = {parse_column("1-")}, .in_key = true});
  return request.selection.uses;
}

// A row's value, or - if it is missing.
inline std::string text_in(const Rows& rows, Handle<TextColumn> handle, std::size_t row,
                           std::size_t index = 0) {
  const TextColumn& column = rows.column(handle, index);
  const std::string_view value = column.values()[column.ids()[row]];
  return missing_mark(value) ? "-" : std::string(value);
}

inline void vary_tuning(TableRequest& request, Random& random) {
  request.input.tuning.threads = 1 + random.below(3);
  request.input.tuning.chunk_bytes = 1 + random.below(300);
}

// The key of each row that takes part, in order, and where the row is.
struct Reading {
  std::vector<std::vector<std::string>> rows;
  std::vector<std::string> places;
  std::vector<std::string> warnings;
  std::string error;  // if there is one, the rest is empty

  bool operator==(const Reading&) const = default;
};

inline Reading read_table(const TableRequest& request) {
  Capture capture;
  Table table(request, capture);
  std::vector<std::vector<std::pair<std::string, Place>>> pending(table.threads());
  Reading reading;
  std::vector<Place> places;
  Pass pass;
  pass.add = [&](std::size_t thread, const Rows& rows) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows.status(row) != RowStatus::full) continue;
      rows.keys().append_key(rows.keys().ids()[row],
                             pending[thread].emplace_back("", rows.batch().place(row)).first);
    }
  };
  pass.end_chunk = [&](std::size_t thread, const ChunkEnd& end) {
    end.in_order(Step::decide, [&] {
      for (const auto& [key, place] : pending[thread]) {
        reading.rows.push_back(key_values(key));
        places.push_back(place);
      }
    });
    pending[thread].clear();
  };
  try {
    table.read(pass);
  } catch (const Error& error) {
    return {.error = text_of(error.diagnostic)};
  }
  for (const Place place : places) reading.places.push_back(table.locate(place));
  reading.warnings = capture.warnings;
  return reading;
}

}  // namespace stratfold::testing
