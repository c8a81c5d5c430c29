#include "split/write/arrangers.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace stratfold {
namespace {

constexpr std::size_t row_step = 64;
constexpr std::size_t field_step = 16;
static_assert(row_step <= chunk_padding);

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

// With slack for copy_over and a mended line end.
char* make_room(Arranged& arranged, std::size_t bytes) {
  if (arranged.buffer.size() < bytes + row_step) arranged.buffer.resize(bytes + row_step);
  return arranged.buffer.data();
}

std::size_t bytes_of_run(const RowRun& run) {
  return run.spans.back().last + 1 - run.spans.front().begin;
}

char* mend_line_end(char* after_last_row, const RowRun& run) {
  if (run.last_line_end == "\n") return after_last_row;
  return std::ranges::copy(run.last_line_end, after_last_row - 1).out;
}

// Short texts that copy_over can read.
class FieldTexts {
 public:
  void push_back(const std::string& text) {
    texts_.push_back({text + std::string(field_step, '\0'), text.size()});
    longest_ = std::max(longest_, text.size());
  }
  std::size_t size() const { return texts_.size(); }
  std::size_t longest() const { return longest_; }

  struct Text {
    std::string padded;
    std::size_t size;

    char* copy_to(char* out, std::size_t skipped = 0) const {
      return copy_over<field_step>(out, padded.data() + skipped, size - skipped);
    }
  };
  const Text* data() const { return texts_.data(); }

 private:
  std::vector<Text> texts_;
  std::size_t longest_ = 0;
};

class ColumnAppender final : public Arranger {
 public:
  ColumnAppender(const Layout& layout, const NewColumns& columns, Output& output)
      : output_(&output), parts_(columns.parts.names.size()), padding_(layout.text_format->padding(layout)) {
    for (const std::string& column : columns.columns)
      starts_.push_back(layout.text_format->field_start(layout, column));
    const std::string first_start = layout.text_format->field_start(layout, columns.columns.front());
    for (std::size_t part = 0; part <= parts_; ++part) {
      const auto name = part < parts_ ? std::optional(columns.parts.names[part]) : std::nullopt;
      const std::string value = layout.text_format->field_value(layout, name, columns.parts.numbered);
      values_.push_back(value);
      first_fields_.push_back(first_start + value);
    }
  }

  std::span<Output* const> outputs() const override { return {&output_, 1}; }
  std::size_t growth(std::size_t /*row_bytes*/) const override {
    return starts_.size() * (starts_.longest() + values_.longest());
  }

  void arrange(const RowRun& run, Arranged& arranged) const override {
    std::size_t bytes = bytes_of_run(run) + run.spans.size() * growth(0);
    for (std::size_t row = 0; run.insertions && row < run.spans.size(); ++row)
      bytes += run.insertions[row].lacking * padding_.size();
    char* const start = make_room(arranged, bytes);
    char* const end =
        run.insertions || starts_.size() > 1 ? insert_fields(run, start) : append_field(run, start);
    arranged.pieces.emplace_back(output_, std::string_view(start, mend_line_end(end, run)));
  }

 private:
  // Where a row's line end begins.
  static std::uint32_t end_of_text(const char* text, RowSpan span) {
    return span.last -
           static_cast<std::uint32_t>((*(text + span.last - 1) == '\r') & (span.last != span.begin));
  }

  // The usual case of insert_fields.
  char* append_field(const RowRun& run, char* out) const {
    const char* const text = run.text;
    const Part* part = run.parts;
    const FieldTexts::Text* const fields = first_fields_.data();
    const std::size_t none = parts_;
    for (const RowSpan span : run.spans) {
      const std::uint32_t end = end_of_text(text, span);
      out = copy_over<row_step>(out, text + span.begin, end - span.begin);
      out = fields[std::min<std::size_t>(*part++, none)].copy_to(out);
      std::memcpy(out, text + end, 2);
      out += span.last + 1 - end;
    }
    return out;
  }

  char* insert_fields(const RowRun& run, char* out) const {
    const std::span starts(starts_.data(), starts_.size());
    const FieldTexts::Text* const values = values_.data();
    const std::size_t none = parts_;
    for (std::size_t row = 0; row < run.spans.size(); ++row) {
      const RowSpan span = run.spans[row];
      const Insertion insertion = run.insertions ? run.insertions[row] : Insertion();
      const std::uint32_t at = end_of_text(run.text, span) - insertion.tail;
      out = copy_over<row_step>(out, run.text + span.begin, at - span.begin);
      if (insertion.possible) {
        for (std::uint32_t i = 0; i < insertion.lacking; ++i) out = std::ranges::copy(padding_, out).out;
        const Part* part = run.parts + row * starts.size();
        std::size_t omitted = insertion.omitted;
        for (const FieldTexts::Text& start : starts) {
          out = start.copy_to(out, std::exchange(omitted, 0));
          out = values[std::min<std::size_t>(*part++, none)].copy_to(out);
        }
      }
      out = copy_over<field_step>(out, run.text + at, span.last + 1 - at);
    }
    return out;
  }

  Output* output_;
  std::size_t parts_;
  std::string padding_;
  FieldTexts starts_;        // for each round
  FieldTexts values_;        // for each part, then for none
  FieldTexts first_fields_;  // the first start with each value
};

// Every output gets a range of one buffer. Rows that go nowhere go to a sink at its start, since skipping
// them would be a branch at random.
class RowRouter final : public Arranger {
 public:
  RowRouter(std::vector<Output*> outputs, std::span<const Route> routes, std::size_t rounds)
      : outputs_(std::move(outputs)), rounds_(rounds) {
    for (const Route& route : routes) width_ = std::max(width_, column_of(route.part) + std::size_t{2});
    targets_.resize(rounds * width_);
    for (const Route& route : routes)
      targets_[route.round * width_ + column_of(route.part)] = route.output + 1;
  }

  std::span<Output* const> outputs() const override { return outputs_; }
  bool takes_list() const override { return rounds_ > 1; }
  std::size_t growth(std::size_t row_bytes) const override { return (rounds_ - 1) * row_bytes; }

  void arrange(const RowRun& run, Arranged& arranged) const override {
    std::vector<std::size_t> sizes(outputs_.size() + 1);
    visit(run, [bytes = sizes.data()](std::size_t target, RowSpan span) {
      bytes[target] += span.last + 1 - span.begin;
    });
    std::vector<char*> starts{
        make_room(arranged, std::reduce(sizes.begin(), sizes.end()) + sizes.size() * row_step)};
    for (const std::size_t size : sizes) starts.push_back(starts.back() + (size == 0 ? 0 : size + row_step));
    std::vector<char*> ends = starts;
    visit(run, [text = run.text, out = ends.data()](std::size_t target, RowSpan span) {
      out[target] = copy_over<row_step>(out[target], text + span.begin, span.last + 1 - span.begin);
    });
    if (run.last_line_end != "\n") {
      visit(run, [&](std::size_t target, RowSpan span) {
        if (target > 0 && span.last == run.spans.back().last) ends[target] = mend_line_end(ends[target], run);
      });
    }
    for (std::size_t target = 1; target < sizes.size(); ++target) {
      if (sizes[target] > 0)
        arranged.pieces.emplace_back(outputs_[target - 1], std::string_view(starts[target], ends[target]));
    }
  }

 private:
  // no_part wraps around to 0.
  static std::size_t column_of(Part part) { return static_cast<Part>(part + 1); }

  template <class Visit>
  void visit(const RowRun& run, Visit each) const {
    const std::size_t width = width_;
    const auto target_of = [width, targets = targets_.data()](std::size_t round, Part part) {
      return targets[round * width + std::min(column_of(part), width - 1)];
    };
    if (takes_list()) {
      for (const auto [row, round, part] : run.memberships) each(target_of(round, part), run.spans[row]);
    } else {
      const Part* part = run.parts;
      for (const RowSpan span : run.spans) each(target_of(0, *part++), span);
    }
  }

  std::vector<Output*> outputs_;
  std::size_t rounds_;
  std::size_t width_ = 1;             // the last column is for all the parts beyond those with a route
  std::vector<std::size_t> targets_;  // by round and column: 1 + an output, or 0 for the sink
};

}  // namespace

std::unique_ptr<Arranger> append_columns(const Layout& layout, const NewColumns& columns, Output& output) {
  return std::make_unique<ColumnAppender>(layout, columns, output);
}

std::unique_ptr<Arranger> route_rows(std::vector<Output*> outputs, std::span<const Route> routes,
                                     std::size_t rounds) {
  return std::make_unique<RowRouter>(std::move(outputs), routes, rounds);
}

}  // namespace stratfold
