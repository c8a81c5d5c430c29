#include "base/io/text_source.hpp"

#include <algorithm>

#include "base/diag/diagnostic.hpp"
#include "base/io/sniff.hpp"
#include "base/text/ascii.hpp"

namespace stratfold {

// Encodes the decoded text again, and compares it with the input as both go by.
class TextSource::RoundTrip {
 public:
  explicit RoundTrip(const std::string& encoding)
      : encoder_(encoding, Transcoder::Direction::encode), restored_(encoder_.opening()) {}

  bool holds(std::string_view bytes, std::string_view text, bool last) {
    original_ += bytes;
    encoder_.convert(text, last, restored_);
    const std::size_t common = std::min(original_.size(), restored_.size());
    if (original_.compare(0, common, restored_, 0, common) != 0) return false;
    original_.erase(0, common);
    restored_.erase(0, common);
    return !last || original_ == restored_;
  }

 private:
  Transcoder encoder_;
  std::string original_;
  std::string restored_;
};

TextSource::TextSource(InputFile& file, const Decoding& decoding)
    : file_(file),
      read_bytes_(file.size() > 0 ? std::min<std::uint64_t>(decoding.read_bytes, file.size())
                                  : decoding.read_bytes) {
  buffer_.resize(sniffed_bytes);
  buffer_.resize(file.read(buffer_.data(), buffer_.size()));
  ended_ = buffer_.size() < sniffed_bytes;
  if (const auto what = describe_container(buffer_)) throw Error(what->at(file.name()));

  form_.encoding = choose_encoding(buffer_, decoding.encoding);
  if (form_.transcoded()) {
    decoder_.emplace(form_.encoding, Transcoder::Direction::decode);
    if (decoding.must_restore) round_trip_ = std::make_unique<RoundTrip>(form_.encoding);
    decode(std::exchange(buffer_, {}), buffer_);
  }
  if (const auto what = describe_binary(buffer_)) throw Error(what->at(file.name()));
  form_.bom = peek(utf8_bom.size()) == utf8_bom;
  if (form_.bom) skip(utf8_bom.size());
}

TextSource::~TextSource() = default;

void TextSource::read_as_json_array() {
  form_.is_json_array = true;
  const std::string rest = std::exchange(buffer_, {}).substr(std::exchange(consumed_, 0));
  array_.emplace(file_.name()).convert(rest, ended_, buffer_);
}

void TextSource::decode(std::string_view bytes, std::string& text) {
  const std::size_t before = text.size();
  decoder_->convert(bytes, ended_, text);
  if (round_trip_ && !round_trip_->holds(bytes, std::string_view(text).substr(before), ended_)) {
    throw Error(file_.name(), 0,
                concat("its rows cannot be written back unchanged in ", quote(form_.encoding)),
                {"convert it to UTF-8 with iconv first"});
  }
}

void TextSource::fill() {
  buffer_.erase(0, std::exchange(consumed_, 0));
  of_array_.clear();
  std::string& text = array_ ? of_array_ : buffer_;
  std::string& bytes = decoder_ ? undecoded_ : text;
  const std::size_t kept = decoder_ ? 0 : bytes.size();
  bytes.resize(kept + read_bytes_);
  const std::size_t count = file_.read(bytes.data() + kept, read_bytes_);
  bytes.resize(kept + count);
  ended_ = count < read_bytes_;
  if (decoder_) decode(bytes, text);
  if (array_) array_->convert(text, ended_, buffer_);
}

std::string_view TextSource::peek(std::size_t size) {
  while (buffer_.size() - consumed_ < size && !ended_) fill();
  return std::string_view(buffer_).substr(consumed_, size);
}

void TextSource::skip(std::uint64_t size) {
  while (size > 0) {
    const std::size_t step = peek(std::min<std::uint64_t>(size, sniffed_bytes)).size();
    if (step == 0) break;
    consumed_ += step;
    position_ += step;
    size -= step;
  }
}

std::size_t TextSource::read(char* buffer, std::size_t size) {
  // Of the file's own bytes, only what was peeked at takes the detour through buffer_.
  const std::string_view ready =
      peek(form_.is_own_bytes() ? std::min(size, buffer_.size() - consumed_) : size);
  std::size_t count = ready.copy(buffer, size);
  consumed_ += count;
  if (count < size && !ended_) count += file_.read(buffer + count, size - count);
  position_ += count;
  return count;
}

std::optional<std::string_view> TextSource::read_line() {
  std::size_t length = 0;
  for (std::size_t wanted = 256;; wanted = std::min(wanted * 4, max_record_bytes + 2)) {
    const std::string_view text = peek(wanted);
    while (length < text.size() && !is_line_end(text[length])) ++length;
    if (length > max_record_bytes) {
      throw Error(file_.name(), lines_ + 1, "the line is longer than 64 MiB",
                  {"check that this is the right file"});
    }
    if (length + 2 > text.size() && text.size() == wanted) continue;  // a CR may have its LF yet to come
    if (text.empty()) return std::nullopt;
    line_was_ended_ = length < text.size();
    const std::size_t size = length + (text.substr(length, 2) == "\r\n" ? 2 : line_was_ended_);
    consumed_ += size;
    position_ += size;
    ++lines_;
    return text.substr(0, length);
  }
}

}  // namespace stratfold
