// A kernel lists where fields end in a window of regular text, 64 bytes at a time.
#pragma once

#include <cstdint>

namespace stratfold {

constexpr std::uint32_t block_bytes = 64;

struct Syntax {
  bool blanks;     // fields end at runs of blanks
  char delimiter;  // else at this byte; '\n' where a line is one field
  bool quotes;
  bool quotes_span_lines;
  char comment;  // a line that starts with this byte is irregular; or '\0'
};

struct WindowIndex {
  std::uint32_t separators;  // entries written
  std::uint32_t records;     // how many of them are line ends
  std::uint32_t quoted_line_ends;
  std::uint32_t end;  // all this is of the text before it
};

// Writes the offset of each delimiter and line end outside quotes in text[begin, end), which starts a record.
// A CRLF is listed at its LF. Ends early, within the first record that needs the plain parser. Reads up to
// block_bytes past `end`, and writes up to block_bytes entries too many.
using IndexWindow = WindowIndex(const char* text, std::uint32_t begin, std::uint32_t end, Syntax syntax,
                                std::uint32_t* separators);

IndexWindow index_portable;
IndexWindow index_sse2;
IndexWindow index_avx2;
IndexWindow index_avx512;
IndexWindow index_neon;

}  // namespace stratfold
