#include "base/io/encoding.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

#include "base/diag/diagnostic.hpp"
#include "base/text/ascii.hpp"

namespace stratfold {
namespace {

using namespace std::string_view_literals;

constexpr char escape = '\xff';
constexpr auto iconv_failed = static_cast<std::size_t>(-1);

iconv_t open_converter(const std::string& to, const std::string& from) {
  iconv_t converter = iconv_open(to.c_str(), from.c_str());
  return reinterpret_cast<std::intptr_t>(converter) == -1 ? nullptr : converter;
}

std::string simplified(std::string_view name) {
  std::string simple = lower_ascii(name);
  std::erase_if(simple, [](char c) { return c == '-' || c == '_'; });
  return simple;
}

std::size_t unit_of(std::string_view encoding) {
  const std::string name = simplified(encoding);
  if (name.starts_with("utf32") || name.starts_with("ucs4")) return 4;
  return name.starts_with("utf16") || name.starts_with("ucs2") || name.starts_with("unicode") ? 2 : 1;
}

}  // namespace

bool is_known_encoding(const std::string& name) {
  // An empty name would mean the locale's, and a suffix such as //IGNORE would drop bytes unseen.
  if (name.empty() || name.find("//") < name.size() - 2) return false;
  iconv_t converter = open_converter("UTF-8", name);
  if (converter) iconv_close(converter);
  return converter != nullptr;
}

Transcoder::Transcoder(const std::string& encoding, Direction direction)
    : converter_(direction == Direction::decode ? open_converter("UTF-8", encoding)
                                                : open_converter(encoding, "UTF-8"),
                 iconv_close),
      direction_(direction),
      unit_(unit_of(encoding)) {
  if (!converter_)
    throw Error(concat("iconv cannot convert ", quote(encoding), " here"), {"save the file as UTF-8"});
  if (direction == Direction::decode) return;
  opening_ = encode_line_feed();
  opening_.resize(opening_.size() - encode_line_feed().size());
}

std::string Transcoder::encode_line_feed() {
  std::string_view line_feed = "\n";
  std::string bytes;
  run(line_feed, bytes);
  return bytes;
}

// Converts as much as it can. True if it stopped at bytes that are wrong, not merely incomplete.
bool Transcoder::run(std::string_view& input, std::string& output) {
  for (;;) {
    const std::size_t used = output.size();
    // A call that runs out of room does not tell whether it has put one character for another.
    output.resize(used +
                  input.size() * std::max<std::size_t>(direction_ == Direction::encode ? unit_ : 0, 2) + 16);
    char* from = const_cast<char*>(input.data());
    char* to = output.data() + used;
    std::size_t left = input.size();
    std::size_t room = output.size() - used;
    const std::size_t substituted = iconv(converter_.get(), &from, &left, &to, &room);
    const int error = substituted == iconv_failed ? errno : 0;
    if (error == 0 && substituted > 0) {
      throw Error(concat("iconv would change a character of ", quote(input), " that the encoding lacks"),
                  {"convert the file to UTF-8"});
    }
    input.remove_prefix(input.size() - left);
    output.resize(output.size() - room);
    if (error != E2BIG) return error == EILSEQ;
  }
}

void Transcoder::flush(std::string& output) {
  std::array<char, 32> bytes{};
  char* to = bytes.data();
  std::size_t room = bytes.size();
  iconv(converter_.get(), nullptr, nullptr, &to, &room);
  output.append(bytes.data(), bytes.size() - room);
  if (!opening_.empty()) encode_line_feed();  // takes the opening that would come again
}

void Transcoder::convert(std::string_view piece, bool last, std::string& output) {
  if (!pending_.empty()) piece = pending_ += piece;
  while (!piece.empty()) {
    const bool wrong = run(piece, output);
    if (piece.empty() || !(wrong || last)) break;
    if (direction_ == Direction::decode) {
      const std::string_view unit = piece.substr(0, unit_);
      for (const char byte : unit) output += escape + hex(static_cast<unsigned char>(byte), 2);
      piece.remove_prefix(unit.size());
    } else if (piece.front() == escape && piece.size() >= 3) {
      output += static_cast<char>(hex_digits.find(piece[1]) * 16 + hex_digits.find(piece[2]));
      piece.remove_prefix(3);
    } else {
      throw Error(concat("cannot write ", quote(piece), " in the input's encoding"),
                  {"convert the file to UTF-8"});
    }
  }
  pending_ = std::string(piece);
  if (last) flush(output);
}

std::string choose_encoding(std::string_view first_bytes, const std::string& requested) {
  if (first_bytes.starts_with(utf8_bom)) return {};
  if (first_bytes.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (first_bytes.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (first_bytes.starts_with("\xff\xfe")) return "UTF-16LE";
  if (first_bytes.starts_with("\xfe\xff")) return "UTF-16BE";
  const std::string name = simplified(requested);
  if (name == "utf8") return {};
  if (name != "utf16" && name != "utf32" && name != "unicode") return requested;
  return concat("UTF-", unit_of(name) * 8, "LE");
}

}  // namespace stratfold
