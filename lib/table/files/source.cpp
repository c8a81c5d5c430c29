#include "table/files/source.hpp"

#include "base/io/sniff.hpp"
#include "table/files/chunks.hpp"
#include "table/files/read_layout.hpp"
#include "table/parquet/file.hpp"

namespace stratfold {
namespace {

// Delimited text or JSON Lines.
class TextTable final : public Source {
 public:
  TextTable(InputFile& file, const TableRequest& request, Observer& observer)
      : file_(file), request_(request), observer_(observer) {
    text_.emplace(file_, request.decoding());
  }

  std::optional<Layout> read_layout(const TableRequest& request, const Layout* first) override {
    return stratfold::read_layout(*text_, request, first);
  }

  void start(const Layout& layout, Schedule& schedule) override {
    if (!text_) reopen(layout);
    chunks_.emplace(*text_, layout.dialect, request_.input.tuning, schedule);
  }

  bool next(Chunk& chunk) override { return chunks_->next(chunk); }

  std::size_t most_chunks(const Layout& layout) const override {
    if (!layout.head_is_whole && !file_.seekable()) return request_.input.tuning.threads;
    return std::max<std::size_t>(file_.size(), layout.head.size()) / request_.input.tuning.chunk_bytes + 1;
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
    if (layout.form.is_json_array) text_->read_as_json_array();
  }

  InputFile& file_;
  const TableRequest& request_;
  Observer& observer_;
  std::optional<TextSource> text_;
  std::optional<ChunkReader> chunks_;
};

class ParquetTable final : public Source {
 public:
  ParquetTable(InputFile& file, const TableRequest& request, Observer& observer)
      : file_(file, request.input.tuning), request_(request), observer_(observer) {}

  std::optional<Layout> read_layout(const TableRequest& request, const Layout* first) override {
    return file_.layout(request, first);
  }

  void start(const Layout& layout, Schedule& schedule) override {
    batches_ = file_.read(layout, request_, observer_);
    schedule_ = &schedule;
    next_number_ = 0;
  }

  bool next(Chunk& chunk) override {
    if (schedule_->failed()) return false;
    chunk.number = next_number_++;
    bool filled = false;
    schedule_->in_order(Step::read, chunk.number, [&] { filled = batches_->next(chunk); });
    if (filled) observer_.advance(chunk.bytes_read);
    return filled;
  }

  std::size_t most_chunks(const Layout& /*layout*/) const override {
    return std::max(file_.size(), file_.rows() * sizeof(double)) / request_.input.tuning.chunk_bytes + 1;
  }
  void close() override { batches_.reset(); }

 private:
  ParquetFile file_;
  const TableRequest& request_;
  Observer& observer_;
  std::unique_ptr<BatchStream> batches_;
  Schedule* schedule_ = nullptr;
  std::atomic<std::uint64_t> next_number_ = 0;
};

}  // namespace

std::unique_ptr<Source> open_source(InputFile& file, const TableRequest& request, Observer& observer) {
  if (is_parquet(file.peek(sniffed_bytes))) return std::make_unique<ParquetTable>(file, request, observer);
  return std::make_unique<TextTable>(file, request, observer);
}

std::vector<std::string> read_names(InputFile& file, const TableRequest& request) {
  if (is_parquet(file.peek(sniffed_bytes))) return ParquetFile(file, request.input.tuning).names();
  TextSource text(file, request.decoding());
  return read_header(text, request);
}

}  // namespace stratfold
