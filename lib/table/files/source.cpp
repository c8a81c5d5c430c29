#include "table/files/source.hpp"

#include "table/files/chunks.hpp"
#include "table/files/read_layout.hpp"

namespace stratfold {
namespace {

// Delimited text or JSON Lines.
class TextTable final : public Source {
 public:
  TextTable(InputFile& file, const TableRequest& request, Observer& observer)
      : file_(file), request_(request), observer_(observer) {
    file_.watch(observer_);
    text_.emplace(file_, request.decoding());
  }

  std::optional<Layout> read_layout(const TableRequest& request) override {
    return stratfold::read_layout(*text_, request);
  }

  void start(const Layout& layout, Schedule& schedule) override {
    if (!text_) reopen(layout);
    chunks_.emplace(*text_, layout.dialect, request_.tuning.chunk_bytes, schedule);
  }

  bool next(Chunk& chunk) override { return chunks_->next(chunk); }

  std::size_t most_chunks(const Layout& layout) const override {
    if (!layout.head_is_whole && !file_.seekable()) return request_.tuning.threads;
    return std::max<std::size_t>(file_.size(), layout.head.size()) / request_.tuning.chunk_bytes + 1;
  }

  void close() override {
    chunks_.reset();
    text_.reset();
  }

 private:
  void reopen(const Layout& layout) {
    file_.rewind();
    file_.watch(observer_);
    Decoding checked = request_.decoding();
    checked.must_restore = false;
    text_.emplace(file_, checked);
    text_->skip(layout.data_position - text_->position());
  }

  InputFile& file_;
  const TableRequest& request_;
  Observer& observer_;
  std::optional<TextSource> text_;
  std::optional<ChunkReader> chunks_;
};

}  // namespace

std::unique_ptr<Source> open_source(InputFile& file, const TableRequest& request, Observer& observer) {
  return std::make_unique<TextTable>(file, request, observer);
}

std::vector<std::string> read_names(InputFile& file, const TableRequest& request) {
  TextSource text(file, request.decoding());
  return read_header(text, request);
}

}  // namespace stratfold
