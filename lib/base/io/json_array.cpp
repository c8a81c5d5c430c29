#include "base/io/json_array.hpp"

#include <array>
#include <utility>

#include "base/diag/diagnostic.hpp"

namespace stratfold {
namespace {

// The bits of a byte's kind.
enum JsonByteBit : std::uint8_t {
  json_quote,
  json_space,
  json_word,
  json_stops_outside,
  json_stops_in_string
};

constexpr std::array<std::uint8_t, 256> json_byte_kinds = [] {
  std::array<std::uint8_t, 256> kinds{};
  kinds.fill(1 << json_word);
  kinds[','] = kinds[':'] = 0;
  kinds['"'] = 1 << json_quote;
  kinds[' '] = kinds['\t'] = 1 << json_space;
  kinds['\n'] = kinds['\r'] = 1 << json_space | 1 << json_stops_in_string;
  kinds['\\'] = 1 << json_stops_in_string;
  kinds['{'] = kinds['}'] = kinds['['] = kinds[']'] = 1 << json_stops_outside;
  return kinds;
}();

unsigned json_kind_of(char c) {
  return json_byte_kinds[static_cast<unsigned char>(c)];
}

}  // namespace

void JsonArrayLines::convert(std::string_view piece, bool last, std::string& lines) {
  const std::size_t before = lines.size();
  lines.resize(before + piece.size() + 1);  // each LF but the last takes the place of a comma
  char* out = lines.data() + before;
  while (!piece.empty()) {
    if (depth_ > 0) {
      copy_object(piece, out);
      continue;
    }
    take_outside(piece.front());
    if (depth_ > 0) *out++ = '{';
    piece.remove_prefix(1);
  }
  lines.resize(static_cast<std::size_t>(out - lines.data()));
  if (last && stage_ != Stage::closing) fail("the JSON array is cut short", "check that the file is whole");
}

void JsonArrayLines::take_outside(char c) {
  if (json_kind_of(c) >> json_space & 1) return;
  if (stage_ == Stage::nothing && c == '[') {
    stage_ = Stage::opening;
  } else if ((stage_ == Stage::opening || stage_ == Stage::comma) && c == '{') {
    depth_ = 1;
  } else if ((stage_ == Stage::opening || stage_ == Stage::object) && c == ']') {
    stage_ = Stage::closing;
  } else if (stage_ == Stage::object && c == ',') {
    stage_ = Stage::comma;
  } else if (stage_ == Stage::closing) {
    fail("more follows the JSON array", "turn several arrays into JSON Lines with jq -c '.[]'");
  } else if (stage_ == Stage::object || c == ']' || c == ',') {
    fail("a comma of the JSON array is missing or astray", "write one between each two objects");
  } else {
    fail("this element of the JSON array is no object", "give each row as an object with named members");
  }
}

// Up to the next bracket or escape. Quotes and white space come too often to be worth a branch.
void JsonArrayLines::copy_object(std::string_view& piece, char*& out) {
  const char* from = piece.data();
  const char* const end = from + piece.size();
  char* to = out;
  if (std::exchange(is_escaped_, false) && *from != '\n' && *from != '\r') *to++ = *from++;
  unsigned in_string = in_string_;
  unsigned after_word = after_word_;
  unsigned after_gap = after_gap_;
  unsigned joins_words = 0;
  for (; from < end; ++from) {
    const unsigned kind = json_kind_of(*from);
    if (kind >> (json_stops_outside + in_string) & 1) break;
    in_string ^= kind >> json_quote & 1;
    const unsigned outside = in_string ^ 1;
    const unsigned is_space = kind >> json_space & outside;
    const unsigned is_word = kind >> json_word & outside;
    joins_words |= is_word & after_gap;
    after_gap = is_space & (after_word | after_gap);
    after_word = is_word;
    *to = *from;
    to += is_space ^ 1;
  }
  if (joins_words) fail("the object has two values with no comma between them", "fix the object");
  if (from < end) {
    const char stop = *to++ = *from++;
    after_word = after_gap = 0;
    is_escaped_ = stop == '\\';
    if (in_string && !is_escaped_)
      fail("a string of the object holds a line break, or lacks its last quote", "fix the object");
    if (!in_string) stop == '{' || stop == '[' ? ++depth_ : --depth_;
  }
  if (depth_ == 0) {
    *to++ = '\n';
    ++objects_;
    stage_ = Stage::object;
  }
  in_string_ = in_string;
  after_word_ = after_word;
  after_gap_ = after_gap;
  piece = {from, end};
  out = to;
}

void JsonArrayLines::fail(std::string problem, std::string cure) const {
  throw Error(file_, objects_ + 1, std::move(problem), {std::move(cure)});
}

}  // namespace stratfold
