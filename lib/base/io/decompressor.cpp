#include "base/io/decompressor.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <new>

namespace stratfold {
namespace {

// In blocks of a fixed size with a narrow sum, which compilers turn into vector code.
std::uint64_t count_line_feeds(std::string_view text) {
  constexpr std::size_t block = 224;
  std::uint64_t count = 0;
  for (; text.size() >= block; text.remove_prefix(block)) {
    std::uint8_t in_block = 0;
    for (std::size_t i = 0; i < block; ++i)
      in_block = static_cast<std::uint8_t>(in_block + (text[i] == '\n'));
    count += in_block;
  }
  return count + static_cast<std::uint64_t>(std::count(text.begin(), text.end(), '\n'));
}

bool may_open_member(char first_byte) {
  return first_byte == '\x1f' || first_byte == '\x28' || (first_byte & 0xf0) == 0x50;
}

class GzipDecompressor : public Decompressor {
 public:
  explicit GzipDecompressor(std::size_t input_bytes) : Decompressor("gzip", input_bytes) { start_member(); }

 private:
  void start_member() {
    isal_inflate_init(&state_);
    header_ = {};
    in_header_ = true;
  }

  // On AArch64, ISA-L before 2.32 reads crc_flag as a part of the flag that marks the last block, and so may
  // end a member early. So crc_flag is set only for the trailer, and until then the checksum is kept here.
  int inflate() {
    if (state_.crc_flag == ISAL_DEFLATE) {
      const std::uint8_t* const start = state_.next_out;
      const int status = isal_inflate(&state_);
      state_.crc = crc32_gzip_refl(state_.crc, start, static_cast<std::uint64_t>(state_.next_out - start));
      if (status != ISAL_DECOMP_OK || state_.block_state != ISAL_BLOCK_FINISH) return status;
      state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
      state_.block_state = ISAL_CHECKSUM_CHECK;
    }
    return isal_inflate(&state_);
  }

  bool may_be_padded() const override { return true; }

  Outcome step(std::string_view& input, std::span<char>& output) override {
    const auto room = static_cast<std::uint32_t>(std::min<std::size_t>(output.size(), 1 << 30));
    state_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(input.data()));
    state_.avail_in = static_cast<std::uint32_t>(input.size());
    state_.next_out = reinterpret_cast<std::uint8_t*>(output.data());
    state_.avail_out = room;
    // isal_inflate would read the header too, but loses its place in one that comes in two pieces.
    const int status = in_header_ ? isal_read_gzip_header(&state_, &header_) : inflate();
    input.remove_prefix(input.size() - state_.avail_in);
    output = output.subspan(room - state_.avail_out);

    if (status == ISAL_INVALID_WRAPPER) return Outcome::no_member;
    if (status == ISAL_INCORRECT_CHECKSUM) return Outcome::wrong_checksum;
    if (status != ISAL_DECOMP_OK) return status == ISAL_END_INPUT ? Outcome::unfinished : Outcome::damaged;
    in_header_ = false;
    if (state_.block_state != ISAL_BLOCK_FINISH) return Outcome::unfinished;
    start_member();
    return Outcome::member_ended;
  }

  inflate_state state_{};
  isal_gzip_header header_{};
  bool in_header_ = true;
};

class ZstdDecompressor : public Decompressor {
 public:
  explicit ZstdDecompressor(std::size_t input_bytes) : Decompressor("zstd", input_bytes) {
    if (!context_) throw std::bad_alloc();
    // Large public dumps are made with zstd --long=31, the most there is.
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }

 private:
  Outcome step(std::string_view& input, std::span<char>& output) override {
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{output.data(), output.size(), 0};
    const std::size_t status = ZSTD_decompressStream(context_.get(), &to, &from);
    input.remove_prefix(from.pos);
    output = output.subspan(to.pos);
    switch (ZSTD_getErrorCode(status)) {
      case ZSTD_error_no_error:
        return status == 0 ? Outcome::member_ended : Outcome::unfinished;
      case ZSTD_error_prefix_unknown:
        return Outcome::no_member;
      case ZSTD_error_checksum_wrong:
        return Outcome::wrong_checksum;
      case ZSTD_error_dictionary_wrong:
        return Outcome::needs_dictionary;
      case ZSTD_error_frameParameter_windowTooLarge:
        return Outcome::window_too_large;
      case ZSTD_error_memory_allocation:
        return Outcome::no_memory;
      default:
        return Outcome::damaged;
    }
  }

  std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

}  // namespace

Compression compression_of(std::string_view first_bytes) {
  if (first_bytes.starts_with("\x1f\x8b")) return Compression::gzip;
  const bool skippable_frame = first_bytes.size() >= 4 && (first_bytes[0] & 0xf0) == 0x50 &&
                               first_bytes.substr(1, 3) == "\x2a\x4d\x18";
  return skippable_frame || first_bytes.starts_with("\x28\xb5\x2f\xfd") ? Compression::zstd
                                                                        : Compression::none;
}

std::unique_ptr<Decompressor> Decompressor::of(Compression compression, std::size_t input_bytes) {
  if (compression == Compression::gzip) return std::make_unique<GzipDecompressor>(input_bytes);
  return std::make_unique<ZstdDecompressor>(input_bytes);
}

std::size_t Decompressor::read(StoredFile& file, std::span<char> buffer) {
  std::span<char> room = buffer;
  while (!room.empty()) {
    if (input_.empty()) input_ = {storage_.data(), file.read(storage_.data(), storage_.size())};
    const bool file_ended = input_.empty();
    if (file_ended && between_members_) break;
    if (between_members_ && input_[0] == '\0' && may_be_padded()) {
      input_.remove_prefix(std::min(input_.find_first_not_of('\0'), input_.size()));
      in_padding_ = true;
      continue;
    }
    // The libraries wait for a whole header, and would take a few stray bytes for a member cut short.
    const bool stray = between_members_ && (in_padding_ || !may_open_member(input_[0]));
    const char* const start = room.data();
    const Outcome outcome = stray ? Outcome::no_member : step(input_, room);
    line_feeds_ += count_line_feeds({start, room.data()});
    between_members_ = outcome == Outcome::member_ended;
    if (between_members_ || (outcome == Outcome::unfinished && (!file_ended || room.data() != start)))
      continue;
    // A checksum does not tell where the damage is.
    const bool has_line = line_feeds_ > 0 && outcome != Outcome::wrong_checksum;
    throw Error(describe(outcome).at(file.name(), has_line ? line_feeds_ + 1 : 0));
  }
  return buffer.size() - room.size();
}

Diagnostic Decompressor::describe(Outcome outcome) const {
  const std::string stream = concat("the ", format_, " stream ");
  const Cure again = "fetch or compress the file again";
  switch (outcome) {
    case Outcome::unfinished:
      return {stream + "is cut short", {again}};
    case Outcome::no_member:
      return {concat(stream, "is followed by bytes that are not ", format_),
              {again, "compress what is appended too"}};
    case Outcome::wrong_checksum:
      return {stream + "is damaged: its checksum is wrong", {again}};
    case Outcome::needs_dictionary:
      return {stream + "needs a dictionary", {"pipe it in through zstd -dc -D DICTIONARY"}};
    case Outcome::window_too_large:
      return {stream + "asks for a window of more than 2 GiB", {again}};
    case Outcome::no_memory:
      return {stream + "needs more memory for its window than there is",
              {"allow more", "compress the file again without --long or --ultra"}};
    default:
      return {stream + "is damaged", {again}};
  }
}

}  // namespace stratfold
