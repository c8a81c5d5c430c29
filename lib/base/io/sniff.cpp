#include "base/io/sniff.hpp"

#include <array>
#include <bitset>

#include "base/text/ascii.hpp"
#include "base/text/message.hpp"

namespace stratfold {
namespace {

using namespace std::string_view_literals;

struct Container {
  std::string_view magic;
  std::string_view what;
  std::string_view cure;
};

constexpr std::array containers{
    Container{"\x1f\x8b", "gzip data compressed again", "decompress it once first"},
    Container{"\xfd\x37zXZ", "xz data", "pipe it in through xzcat"},
    Container{"\x28\xb5\x2f\xfd", "zstd data compressed again", "decompress it once first"},
    Container{"PK\x03\x04", "a zip archive or an xlsx workbook",
              "save the sheet as CSV, or pipe it in through unzip -p"},
    Container{"\xd0\xcf\x11\xe0", "an xls workbook", "save the sheet as CSV"},
    Container{"ARROW1\0"sv, "an Arrow file", "export it as CSV"},
    Container{"SQLite format 3\0"sv, "an SQLite database", "export the table with sqlite3 -csv -header"},
};

bool is_control(char c) {
  return static_cast<unsigned char>(c) < ' ' && !is_blank(c) && !is_line_end(c) && c != '\x1b';
}

// In blocks of a fixed size, which compilers turn into vector code.
bool may_hold_controls(std::string_view text) {
  constexpr std::size_t block = 64;
  unsigned char found = 0;
  for (; text.size() >= block; text.remove_prefix(block)) {
    for (std::size_t i = 0; i < block; ++i) {
      const auto c = static_cast<unsigned char>(text[i]);
      found |= static_cast<unsigned char>((c < ' ') & (c != '\t') & (c != '\n') & (c != '\r'));
    }
  }
  return found != 0 || !text.empty();
}

}  // namespace

// A header may start with PAR1 too, but then a line of text follows.
bool is_parquet(std::string_view first_bytes) {
  return first_bytes.starts_with("PAR1") && (first_bytes.find_first_of("\r\n") == first_bytes.npos ||
                                             std::any_of(first_bytes.begin(), first_bytes.end(), is_control));
}

Diagnostic diagnose_encrypted_parquet() {
  return {"this Parquet file is encrypted", {"decrypt it with the program that wrote it"}};
}

std::optional<Diagnostic> describe_container(std::string_view first_bytes) {
  const auto describe = [](std::string_view what, std::string_view cure) {
    return Diagnostic{concat("this is ", what, ", not text"), {std::string(cure)}};
  };
  for (const auto& [magic, what, cure] : containers) {
    if (first_bytes.starts_with(magic)) return describe(what, cure);
  }
  if (first_bytes.starts_with("BZh") && first_bytes.find("1AY&SY") == 4) {
    return describe("bzip2 data", "pipe it in through bzcat");
  }
  const std::string_view tar_magic = first_bytes.substr(std::min<std::size_t>(first_bytes.size(), 257));
  if (tar_magic.starts_with("ustar\0"sv) || tar_magic.starts_with("ustar  \0"sv))
    return describe("a tar archive", "pipe one of its files in through tar -xOf ARCHIVE FILE");
  if (is_parquet(first_bytes)) return describe("a Parquet file", "give it only where a table is taken");
  // The length of a page's header follows, or the header itself if its column is not encrypted.
  if (first_bytes.starts_with("PARE") &&
      (first_bytes.find("\0\0"sv, 6) == 6 || first_bytes.find('\x15') == 4))
    return diagnose_encrypted_parquet();
  return std::nullopt;
}

std::optional<Diagnostic> describe_binary(std::string_view first_bytes) {
  if (!may_hold_controls(first_bytes)) return std::nullopt;
  // Text may be delimited by one control character, but has no variety of them, and few NULs.
  std::bitset<' '> kinds;
  std::size_t controls = 0;
  for (const char c : first_bytes) {
    if (!is_control(c)) continue;
    kinds.set(static_cast<unsigned char>(c));
    ++controls;
  }
  if ((kinds.count() >= 3 && controls * 50 > first_bytes.size()) ||
      (kinds[0] && controls * 3 > first_bytes.size())) {
    return Diagnostic{
        "this is binary data, not text",
        {"export it as CSV", pass("--encoding", " UTF-16LE, or another, if it is text after all")}};
  }
  return std::nullopt;
}

}  // namespace stratfold
