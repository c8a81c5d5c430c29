#include "base/io/decompressor.hpp"

#include <boost/test/unit_test.hpp>

#include "support/in_memory.hpp"
#include "support/shell.hpp"

namespace stratfold::testing {
namespace {

struct Packed {
  Compression compression;
  std::string text;
  std::string bytes;
};

std::vector<Packed> packed_samples() {
  std::string text;
  for (int row = 0; row < 60; ++row) text += concat(row * 7919 % 1000, ",label", row % 3, '\n');
  const Shell shell;
  shell.write("named", text);
  return {{Compression::gzip, text, shell.run("gzip -c named").out},
          {Compression::zstd, text, shell.run("zstd -c named").out}};
}

// Or "error: " and the problem.
std::string unpack(Compression compression, const std::string& bytes, std::size_t input_bytes = 4096,
                   std::size_t output_bytes = 4096) {
  const MemoryFile memory(bytes);
  StoredFile file(memory.path());
  const std::unique_ptr<Decompressor> decompressor = Decompressor::of(compression, input_bytes);
  std::string text;
  std::string piece(output_bytes, '\0');
  try {
    while (const std::size_t count = decompressor->read(file, piece)) text.append(piece, 0, count);
  } catch (const Error& error) {
    return concat("error: ", error.what());
  }
  return text;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(decompressor)

BOOST_AUTO_TEST_CASE(joined_members_are_one_stream_wherever_the_buffers_end) {
  for (const auto& [compression, text, bytes] : packed_samples()) {
    BOOST_TEST((compression_of(bytes.substr(0, 4)) == compression));
    for (const std::size_t input_bytes : {1U, 2U, 7U, 4096U}) {
      for (const std::size_t output_bytes : {1U, 13U, 4096U})
        BOOST_TEST(unpack(compression, bytes + bytes, input_bytes, output_bytes) == text + text);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_stream_cut_at_any_byte_is_an_error) {
  for (const auto& [compression, text, bytes] : packed_samples()) {
    for (std::size_t size = 1; size < bytes.size(); ++size) {
      BOOST_CHECK_MESSAGE(unpack(compression, bytes.substr(0, size)).ends_with("stream is cut short"), size);
      BOOST_CHECK_MESSAGE(unpack(compression, bytes + bytes.substr(0, size)).ends_with("stream is cut short"),
                          size);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_changed_byte_never_changes_the_text) {
  for (const auto& [compression, text, bytes] : packed_samples()) {
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      std::string damaged = bytes;
      damaged[at] ^= 0x10;
      const std::string result = unpack(compression, damaged);
      BOOST_CHECK_MESSAGE((result == text || result.starts_with("error: ")), at);
    }
  }
}

BOOST_AUTO_TEST_CASE(garbage_after_the_end_is_an_error) {
  for (const auto& [compression, text, bytes] : packed_samples()) {
    for (const std::string& garbage : {std::string("\n"), std::string("1,label0\n2,label1\n"),
                                       std::string(512, '\0') + "x", std::string(3, '\0') + bytes})
      BOOST_TEST(unpack(compression, bytes + garbage).find("is followed by bytes that are not") !=
                 std::string::npos);
  }
}

BOOST_AUTO_TEST_CASE(zeros_may_follow_gzip_but_not_zstd) {
  for (const auto& [compression, text, bytes] : packed_samples()) {
    for (const std::size_t zeros : {1U, 9U, 10'000U}) {
      BOOST_TEST(unpack(compression, bytes + std::string(zeros, '\0')) ==
                 (compression == Compression::gzip
                      ? text
                      : "error: the zstd stream is followed by bytes that are not zstd"));
    }
  }
}

// Each flush ends a block. With short codes and no matches, the end is decoded together with the last bytes,
// for which the output may have no room.
BOOST_AUTO_TEST_CASE(gzip_that_was_flushed_often_is_read_whole) {
  std::string text;
  for (int row = 0; row < 30'000; ++row) text += concat(row * 7919 % 1000, ',', row % 3, '\n');
  const std::string flushing_gzip = R"(python3 -c '
import sys, zlib
gzip = zlib.compressobj(wbits=31, strategy=zlib.Z_HUFFMAN_ONLY)
for number, line in enumerate(sys.stdin.buffer):
    sys.stdout.buffer.write(gzip.compress(line) + (b"" if number % 20 else gzip.flush(zlib.Z_SYNC_FLUSH)))
sys.stdout.buffer.write(gzip.flush())')";
  const std::string bytes = Shell().run(flushing_gzip, text).out;
  for (std::size_t output_bytes = 70'000; output_bytes < 70'300; ++output_bytes)
    BOOST_CHECK_MESSAGE(unpack(Compression::gzip, bytes, bytes.size(), output_bytes) == text, output_bytes);
}

BOOST_AUTO_TEST_CASE(zstd_may_open_with_a_skippable_frame) {
  const Packed sample = packed_samples().back();
  const std::string frame("\x5a\x2a\x4d\x18\x02\0\0\0hi", 10);
  BOOST_TEST((compression_of(frame.substr(0, 4)) == Compression::zstd));
  BOOST_TEST(unpack(Compression::zstd, frame + sample.bytes) == sample.text);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
