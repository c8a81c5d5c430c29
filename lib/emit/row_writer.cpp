#include "emit/row_writer.hpp"

#include <algorithm>
#include <cstring>

namespace stratfold {
namespace {

constexpr std::size_t copy_step = 64;
static_assert(copy_step <= chunk_padding);

struct RowSpan {
  std::uint32_t begin;
  std::uint32_t last;  // the last byte of its line end
};

// One thread's rows of the chunk in hand.
struct alignas(64) ChunkRows {
  Strata::Classifier classifier;
  std::vector<RowSpan> spans;
  std::vector<ClassIndex> classes;
  std::vector<std::pair<std::size_t, std::size_t>>
      short_rows;                        // each with the number of fields that it lacks
  std::vector<std::vector<Part>> parts;  // for each assigner
  std::string text;                      // room for the output

  void add(const Rows& rows) {
    const std::span<const ClassIndex> batch = classifier.classify(rows);
    const Slices records = rows.records().texts();
    const bool regular = rows.all_full() && rows.records().all_append();
    std::size_t kept = spans.size();
    spans.resize(kept + batch.size());
    classes.resize(spans.size());
    for (std::size_t row = 0; row < batch.size(); ++row) {
      if (!regular) {
        if (rows.use(row) == Use::dropped) continue;
        if (const Insertion insertion = rows.records().insertion(row); insertion.lacking > 0)
          short_rows.emplace_back(kept, insertion.lacking);
      }
      const auto begin = static_cast<std::uint32_t>(records[row].data() - records.text);
      spans[kept] = {begin, begin + static_cast<std::uint32_t>(records[row].size())};
      classes[kept++] = batch[row];
    }
    spans.resize(kept);
    classes.resize(kept);
  }

  char* room(std::size_t bytes) {
    if (text.size() < bytes + copy_step) text.resize(bytes + copy_step);
    return text.data();
  }
};

// Copies in steps of a fixed size, so it reads and writes up to a step too much.
template <std::size_t Step>
char* copy_over(char* to, const char* from, std::size_t size) {
  std::size_t done = 0;
  do {
    std::memcpy(to + done, from + done, Step);
    done += Step;
  } while (done < size);
  return to + size;
}

// Text from a TextSource goes back to the file's own encoding.
class Encoder {
 public:
  explicit Encoder(const TextForm& form) {
    if (form.transcoded()) transcoder_.emplace(form.encoding, Transcoder::Direction::encode);
  }

  void write(Output& output, std::string_view text) {
    if (!transcoder_) return output.write(text);
    bytes_.clear();
    transcoder_->convert(text, true, bytes_);
    output.write(bytes_);
  }

 private:
  std::optional<Transcoder> transcoder_;
  std::string bytes_;
};

// Calls emit(rows, end) for each chunk, once its rows have their parts; `unassigned` is that of rows in none.
template <class Emit>
void assign_chunks(Table& table, const Strata& strata, const Assigners& assigners, std::size_t unassigned,
                   Emit emit) {
  std::vector<ChunkRows> workers;
  while (workers.size() < table.threads()) workers.push_back({{strata, table}});
  Pass pass;
  pass.add = [&](std::size_t thread, const Rows& rows) { workers[thread].add(rows); };
  pass.end_chunk = [&](std::size_t thread, const ChunkEnd& end) {
    ChunkRows& rows = workers[thread];
    rows.parts.resize(assigners.size());
    for (std::vector<Part>& parts : rows.parts)
      parts.assign(rows.spans.size(), static_cast<Part>(unassigned));
    const bool assigned = end.in_order(Step::decide, [&] {
      for (std::size_t i = 0; i < assigners.size(); ++i) {
        if (!assigners[i]->assign(rows.classes, rows.parts[i])) throw_changed(table.name());
      }
    });
    if (assigned) emit(rows, end);
    rows.spans.clear();
    rows.classes.clear();
    rows.short_rows.clear();
  };
  table.read(pass);
}

// Gives the input's last row the file's kind of line end, in place of the LF that the reader added.
char* mend_line_end(char* after_row, const ChunkEnd& end) {
  return std::copy(end.layout.line_end.begin(), end.layout.line_end.end(), after_row - 1);
}

bool lacked_line_end(const RowSpan& span, const ChunkEnd& end) {
  return end.chunk.line_end_added && span.last + 1 == end.chunk.text.size();
}

class ColumnAppender {
 public:
  ColumnAppender(const Table& table, std::vector<std::string> values) {
    const Layout& layout = *table.layout();
    for (std::size_t part = 0; part <= values.size(); ++part) {
      const std::string field =
          layout.format->field_start(layout, {}) +
          layout.format->field_value(
              layout, part < values.size() ? std::optional(values[part]) : std::nullopt, false);
      fields_.push_back({field + std::string(field_step, '\0'), field.size()});
      longest_ = std::max(longest_, field.size());
    }
    padding_ = layout.format->padding(layout);
  }

  std::string_view format(ChunkRows& rows, const ChunkEnd& end) const {
    std::size_t size = end.chunk.text.size() + 1 + rows.spans.size() * rows.parts.size() * longest_;
    for (const auto& [row, lacking] : rows.short_rows) size += lacking * padding_.size();
    char* const start = rows.room(size);
    char* out = start;
    const char* const text = end.chunk.text.data();
    const Field* const fields = fields_.data();
    const std::span<const RowSpan> spans = rows.spans;
    const std::span<const std::vector<Part>> all_parts = rows.parts;
    rows.short_rows.emplace_back(spans.size(), 0);
    const auto* short_row = rows.short_rows.data();
    for (std::size_t row = 0; row < spans.size(); ++row) {
      const auto [begin, last] = spans[row];
      const std::size_t text_end = last - (text[last - 1] == '\r');
      out = copy_over<copy_step>(out, text + begin, text_end - begin);
      if (row == short_row->first) [[unlikely]] {
        for (std::size_t i = short_row++->second; i > 0; --i)
          out = std::copy(padding_.begin(), padding_.end(), out);
      }
      for (const std::vector<Part>& parts : all_parts) {
        const Field& field = fields[parts[row]];
        out = copy_over<field_step>(out, field.padded.data(), field.size);
      }
      std::memcpy(out, text + text_end, 2);
      out += last + 1 - text_end;
    }
    if (!spans.empty() && lacked_line_end(spans.back(), end)) out = mend_line_end(out, end);
    return {start, out};
  }

 private:
  static constexpr std::size_t field_step = 16;
  struct Field {
    std::string padded;
    std::size_t size;
  };

  std::vector<Field> fields_;  // for each part, then for none
  std::size_t longest_ = 0;
  std::string padding_;
};

}  // namespace

void write_with_columns(Table& table, const Strata& strata, const Assigners& assigners,
                        const SplitRequest& request, Output& output) {
  const ColumnAppender appender(table, request.parts);
  Encoder encoder(table.layout()->form);
  encoder.write(output, table.layout()->format->preamble(*table.layout(), request.destination.columns));
  assign_chunks(table, strata, assigners, request.parts.size(), [&](ChunkRows& rows, const ChunkEnd& end) {
    const std::string_view text = appender.format(rows, end);
    end.in_order(Step::write, [&] { encoder.write(output, text); });
  });
}

void write_by_part(Table& table, const Strata& strata, const Assigners& assigners,
                   const std::vector<Output*>& outputs) {
  Encoder encoder(table.layout()->form);
  std::vector<Output*> distinct;
  std::vector<std::size_t> target_of_part;
  for (Output* output : outputs) {
    const auto found = std::find(distinct.begin(), distinct.end(), output);
    target_of_part.push_back(static_cast<std::size_t>(found - distinct.begin()));
    if (found != distinct.end()) continue;
    distinct.push_back(output);
    if (output) encoder.write(*output, table.layout()->format->preamble(*table.layout(), {}));
  }
  assign_chunks(table, strata, assigners, outputs.size() - 1, [&](ChunkRows& rows, const ChunkEnd& end) {
    // Every target gets a stretch of one buffer, with slack for a mended line end and for copy_over.
    const std::vector<Part>& parts = rows.parts.front();
    std::vector<std::size_t> sizes(distinct.size());
    for (std::size_t row = 0; row < parts.size(); ++row)
      sizes[target_of_part[parts[row]]] += rows.spans[row].last + 1 - rows.spans[row].begin;
    std::vector<char*> starts{rows.room(end.chunk.text.size() + distinct.size() * copy_step)};
    for (const std::size_t size : sizes) starts.push_back(starts.back() + (size == 0 ? 0 : size + copy_step));
    std::vector<char*> ends = starts;
    for (std::size_t row = 0; row < parts.size(); ++row) {
      const auto [begin, last] = rows.spans[row];
      char*& out = ends[target_of_part[parts[row]]];
      out = copy_over<copy_step>(out, end.chunk.text.data() + begin, last + 1 - begin);
      if (lacked_line_end(rows.spans[row], end)) out = mend_line_end(out, end);
    }
    end.in_order(Step::write, [&] {
      for (std::size_t i = 0; i < distinct.size(); ++i) {
        if (distinct[i] && sizes[i] > 0) encoder.write(*distinct[i], {starts[i], ends[i]});
      }
    });
  });
}

}  // namespace stratfold
