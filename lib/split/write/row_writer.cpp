#include "split/write/row_writer.hpp"

#include <algorithm>

#include "base/io/staged_files.hpp"
#include "split/write/arrangers.hpp"
#include "split/write/folder_fields.hpp"
#include "split/write/parquet_writer.hpp"
#include "split/write/part_files.hpp"
#include "table/rows/workers.hpp"

namespace stratfold {
namespace {

// Some rows of a chunk on their way out.
struct RunInHand {
  std::size_t first = 0;
  std::size_t size = 0;
  std::vector<Part> parts;
  std::vector<Membership> memberships;
  Arranged arranged;
};

// One thread's rows of the chunk in hand. The vectors only grow, and `size` of each are in use.
struct ChunkRows {
  Tagger tagger;
  std::size_t file = 0;
  std::size_t size = 0;
  std::vector<RowSpan> spans = {};
  std::vector<Tag> tags = {};
  std::vector<Insertion> insertions = {};  // for no row, or up to the last whose new fields need care
  RunInHand run = {};
  const char* text = nullptr;    // of the spans, once the chunk has ended
  bool lacked_line_end = false;  // the last of them
  std::string copy = {};

  void add(const Rows& rows, bool adds_fields) {
    file = rows.file();
    const std::size_t count = rows.size();
    if (spans.size() < size + count) {
      spans.resize(size + count);
      tags.resize(size + count);
    }
    tagger(rows, std::span(tags).subspan(size, count));
    const RecordTexts& records = rows.batch().texts();
    const Slices texts = records.with_line_ends();
    RowSpan* const batch = spans.data() + size;
    for (std::size_t row = 0; row < count; ++row) {
      const std::uint32_t* const ends = texts.separators + row * texts.stride;
      batch[row] = {ends[0] + 1, ends[texts.length]};
    }
    const bool inserts = adds_fields && !records.all_append();
    if (rows.all_full() && !inserts) {
      size += count;
      return;
    }
    if (inserts) insertions.resize(size);
    for (std::size_t row = 0, first = size; row < count; ++row) {
      if (rows.status(row) == RowStatus::dropped) continue;
      if (inserts) insertions.push_back(records.insertion(row));
      spans[size] = batch[row];
      tags[size++] = tags[first + row];
    }
  }

  // Rows that get the fields of their folders are arranged from a copy that has them.
  void end(const ChunkEnd& end, std::string_view folder_fields) {
    if (!insertions.empty() || !folder_fields.empty()) insertions.resize(size);
    text = end.chunk.text.data();
    lacked_line_end =
        end.chunk.line_end_added && size > 0 && spans[size - 1].last + 1 == end.chunk.text.size();
    if (folder_fields.empty()) return;
    const std::string padding = end.layout.text_format->padding(end.layout);
    copy.assign(chunk_padding, ' ');
    for (std::size_t row = 0; row < size; ++row)
      copy_with_fields(text, folder_fields, padding, spans[row], insertions[row], copy);
    text = copy.append(chunk_padding, ' ').data();
  }
};

class RowCopier {
 public:
  RowCopier(Table& table, Method& method, const Arranger& arranger)
      : table_(table),
        method_(method),
        arranger_(arranger),
        rounds_(method.rounds()),
        folder_fields_(folder_fields(table)) {
    const TextForm& form = table.layout()->form;
    if (form.transcoded()) encoder_.emplace(form.encoding, Transcoder::Direction::encode);
  }

  void copy() {
    std::vector<std::string> added = lacking_folder_columns(table_, *table_.layout());
    std::ranges::copy(table_.request().new_columns(), std::back_inserter(added));
    const std::string preamble = table_.layout()->text_format->preamble(*table_.layout(), added);
    for (Output* output : arranger_.outputs()) {
      if (encoder_) output->write(encoder_->opening());
      write(*output, preamble);
    }
    Workers<ChunkRows> workers(table_, [&] { return ChunkRows{method_.tagger()}; });
    const bool adds_fields = table_.request().adds_fields();
    Pass pass;
    pass.add = [&](std::size_t thread, const Rows& rows) { workers[thread].add(rows, adds_fields); };
    pass.end_chunk = [&](std::size_t thread, const ChunkEnd& end) { copy_chunk(workers[thread], end); };
    table_.read(pass);
  }

 private:
  // Threads arrange their chunks side by side. But many rounds make a chunk's output far larger than the
  // chunk, and then it is made and written a run of rows at a time, in its turn.
  void copy_chunk(ChunkRows& rows, const ChunkEnd& end) {
    constexpr std::size_t most_bytes = std::size_t{4} << 20;
    rows.end(end, folder_fields_[rows.file]);
    const std::size_t count = rows.size;
    const std::size_t growth = arranger_.growth(end.chunk.text.size() / std::max<std::size_t>(count, 1));
    const std::size_t part_bytes = arranger_.takes_list() ? sizeof(Membership) : sizeof(Part);
    const std::size_t most_rows = std::max<std::size_t>(most_bytes / (growth + rounds_ * part_bytes), 1);
    if (count <= most_rows) {
      start(rows.run, 0, count);
      if (end.in_order(Step::decide, [&] { assign(rows, rows.run); })) {
        arrange(rows, end, rows.run);
        end.in_order(Step::write, [&] { write(rows.run.arranged); });
      }
    } else {
      end.in_order(Step::decide, [&] {
        end.in_order(Step::write, [&] {
          for (std::size_t first = 0; first < count; first += most_rows) {
            start(shared_run_, first, std::min(most_rows, count - first));
            assign(rows, shared_run_);
            arrange(rows, end, shared_run_);
            write(shared_run_.arranged);
          }
        });
      });
    }
    rows.size = 0;
    rows.insertions.clear();
  }

  void start(RunInHand& run, std::size_t first, std::size_t size) const {
    run.first = first;
    run.size = size;
    run.parts.assign(arranger_.takes_list() ? 0 : size * rounds_, no_part);
    run.memberships.clear();
    run.arranged.pieces.clear();
  }

  void assign(const ChunkRows& rows, RunInHand& run) {
    if (run.size == 0) return;
    const std::span<const Tag> tags = std::span(rows.tags).subspan(run.first, run.size);
    if (!(arranger_.takes_list() ? method_.list_parts(tags, run.memberships)
                                 : method_.assign(tags, run.parts)))
      throw_changed(table_.name());
  }

  void arrange(const ChunkRows& rows, const ChunkEnd& end, RunInHand& run) const {
    if (run.size == 0) return;
    const std::span<const RowSpan> spans = std::span(rows.spans).subspan(run.first, run.size);
    const bool lacked_end = rows.lacked_line_end && run.first + run.size == rows.size;
    arranger_.arrange(
        {rows.text, spans, rows.insertions.empty() ? nullptr : &rows.insertions[run.first], run.parts.data(),
         run.memberships, lacked_end ? std::string_view(end.layout.line_end) : "\n"},
        run.arranged);
  }

  void write(const Arranged& arranged) {
    for (const auto& [output, text] : arranged.pieces) write(*output, text);
  }

  // Text from a TextSource goes back to the file's own encoding.
  void write(Output& output, std::string_view text) {
    if (!encoder_) return output.write(text);
    encoded_.clear();
    encoder_->convert(text, true, encoded_);
    output.write(encoded_);
  }

  Table& table_;
  Method& method_;
  const Arranger& arranger_;
  std::size_t rounds_;
  std::vector<std::string> folder_fields_;

  // Only for the thread whose turn it is to write.
  std::optional<Transcoder> encoder_;
  std::string encoded_;
  RunInHand shared_run_;
};

struct DestinationWriter {
  Table& table;
  Method& method;
  Output& output;
  Observer& observer;

  void operator()(const NewColumns& columns) const {
    check_output_is_no_input(table);
    prepare();
    if (is_parquet(table)) return print_parquet(table, method, columns, output, observer);
    if (table.layout()) RowCopier(table, method, *append_columns(*table.layout(), columns, output)).copy();
  }

  void operator()(const PrintedParts& parts) const {
    check_output_is_no_input(table);
    prepare();
    std::vector<Route> routes;
    for (std::size_t part = 0; part < parts.printed.size(); ++part) {
      if (parts.printed[part]) routes.push_back({0, static_cast<Part>(part), 0});
    }
    if (is_parquet(table)) return print_parquet(table, method, routes, output, observer);
    if (!routes.empty()) route({&output}, routes);
  }

  void operator()(Folder folder) const {
    if (folder.unlabelled && (table.notes().idle_rows > 0 || method.leaves_rows_out()))
      folder.files.push_back({std::string(unlabelled_name), no_part});
    const auto [names, obsolete] = name_part_files(table, folder, observer);
    prepare();
    StagedFiles files(folder.path, names);
    std::vector<Output*> outputs;
    std::vector<Route> routes;
    for (const Folder::File& file : folder.files) {
      routes.push_back({file.round, file.part, outputs.size()});
      outputs.push_back(&files[outputs.size()]);
    }
    route(std::move(outputs), routes);
    files.commit(folder.force, obsolete);
  }

  void prepare() const {
    method.prepare();
    observer.stop_if_in_doubt();
  }

  void route(std::vector<Output*> outputs, std::span<const Route> routes) const {
    if (is_parquet(table)) return route_parquet(table, method, routes, outputs, observer);
    if (table.layout())
      RowCopier(table, method, *route_rows(std::move(outputs), routes, method.rounds())).copy();
  }
};

}  // namespace

void request_copy(TableRequest& request, const Destination& destination) {
  request.copying.emplace();
  if (const auto* const added = std::get_if<NewColumns>(&destination))
    request.copying->new_columns = added->columns;
}

void write_rows(Table& table, Method& method, const Destination& destination, Output& output,
                Observer& observer) {
  std::visit(DestinationWriter{table, method, output, observer}, destination);
}

}  // namespace stratfold
