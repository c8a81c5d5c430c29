#include "split/write/parquet_writer.hpp"

#include <unistd.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/io/scratch_file.hpp"
#include "split/methods/identified.hpp"
#include "split/write/folder_fields.hpp"
#include "table/parquet/file.hpp"

namespace stratfold {
namespace {

static_assert(std::is_same_v<Part, protocol::StoredPart>);

const ParquetFile& parquet_of(const TableFile& file) {
  return *file.layout()->parquet;
}

// A range describes no part, so one that identifies the rows is written as a column. Returns its name.
std::optional<std::string> index_to_write(Table& table) {
  std::optional<std::string> name;
  std::string_view holder;
  table.each_file([&](const TableFile& file) {
    const std::optional<protocol::RangeIndex>& index = parquet_of(file).range_index();
    if (!index || !index->identifies_rows() || parquet_of(file).rows() == 0) return;
    if (name && name != index->name) {
      throw Error(
          file.name(), 0,
          concat("the index ", quote(index->column_name()), " is not called as that of ", place(holder)),
          {"give the index one name in all the files"});
    }
    name = index->name;
    holder = file.name();
  });
  return name;
}

// The helper's file of parts, which is filled a block of rows at a time.
class PartsFile {
 public:
  PartsFile(std::uint64_t rows, std::size_t rounds)
      : rows_(rows),
        rounds_(rounds),
        block_rows_(std::max<std::size_t>((std::size_t{1} << 20) / rounds, 1)) {}

  // False if the rows are not those of the first pass.
  bool add(Method& method, std::span<const Tag> tags) {
    while (!tags.empty()) {
      const std::size_t held = block_.size() / rounds_;
      const std::size_t count = std::min(tags.size(), block_rows_ - held);
      block_.resize((held + count) * rounds_, no_part);
      if (!method.assign(tags.first(count), std::span(block_).subspan(held * rounds_))) return false;
      tags = tags.subspan(count);
      if (held + count == block_rows_) flush();
    }
    return true;
  }

  // False unless it then has all the rows.
  bool finish() {
    flush();
    return written_ == rows_;
  }

  int descriptor() const { return scratch_.file.get(); }

 private:
  void flush() {
    of_round_.resize(block_.size() / rounds_);
    for (std::size_t round = 0; round < rounds_; ++round) {
      for (std::size_t row = 0; row < of_round_.size(); ++row) of_round_[row] = block_[row * rounds_ + round];
      lseek(descriptor(), static_cast<off_t>((round * rows_ + written_) * sizeof(Part)), SEEK_SET);
      write_fully(descriptor(),
                  {reinterpret_cast<const char*>(of_round_.data()), of_round_.size() * sizeof(Part)},
                  scratch_.name);
    }
    written_ += of_round_.size();
    block_.clear();
  }

  const std::uint64_t rows_;
  const std::size_t rounds_;
  const std::size_t block_rows_;
  const ScratchFile scratch_ = open_scratch_file("the parts of the rows");
  std::uint64_t written_ = 0;
  std::vector<Part> block_;  // row by row, as a method gives them
  std::vector<Part> of_round_;
};

void find_parts(Table& table, Method& method, PartsFile& parts) {
  struct Tagged {
    Tagger tagger;
    std::vector<Tag> tags = {};
  };
  read_in_order(
      table, [&] { return Tagged{method.tagger()}; },
      [](Tagged& tagged, const Rows& rows) {
        tagged.tags.resize(tagged.tags.size() + rows.size());
        tagged.tagger(rows, std::span(tagged.tags).last(rows.size()));
      },
      [&](Tagged& tagged) {
        if (!parts.add(method, tagged.tags)) throw_changed(table.name());
        tagged.tags.clear();
      });
  if (!parts.finish()) throw_changed(table.name());
}

void copy_parquet(Table& table, Method& method, protocol::CopyOrder order, std::span<Output* const> outputs,
                  Observer& observer) {
  order.threads = table.threads();
  order.index = index_to_write(table);
  const std::vector<std::string> folders = order.constant_columns =
      lacking_folder_columns(table, *table.layout());
  table.each_file([&](const TableFile& file) { order.rows += parquet_of(file).rows(); });
  PartsFile parts(order.rows, method.rounds());
  find_parts(table, method, parts);

  Helper helper;
  std::string buffer;
  const auto carry_out = [&](const std::string& name, protocol::Order what, std::string_view body, int file) {
    helper.order(name, what, body, file);
    for (protocol::MessageHead head; (head = helper.receive(buffer)).answer != protocol::Answer::done;) {
      if (head.answer == protocol::Answer::output) outputs[head.output]->write({buffer.data(), head.size});
      observer.advance(head.progress);
    }
  };
  carry_out(table.name(), protocol::Order::begin_copy, protocol::pack(std::move(order)), parts.descriptor());
  std::set<const protocol::Schema*> schemas;
  table.each_file([&](const TableFile& file) { schemas.insert(&parquet_of(file).columns()); });
  bool is_surveyed = false;
  table.each_file([&](TableFile& file) {
    if (std::exchange(is_surveyed, true) && schemas.size() == 1) return;
    carry_out(file.name(), protocol::Order::survey, {}, parquet_of(file).begin_pass(observer));
    file.end_pass();
  });
  table.each_file([&](TableFile& file) {
    const protocol::InputConstants values = folder_values(*file.layout(), folders);
    carry_out(file.name(), protocol::Order::copy, protocol::pack(values),
              parquet_of(file).begin_pass(observer));
    file.end_pass();
  });
  carry_out(table.name(), protocol::Order::end_copy, {}, -1);
}

// Keeps what is written until it is known to be whole.
class HeldOutput final : public Output {
 public:
  void release(Output& output) {
    flush();
    std::string buffer(std::size_t{256} << 10, '\0');
    for (std::uint64_t done = 0, count = buffer.size(); count == buffer.size(); done += count) {
      count = read_fully(scratch_.file.get(), buffer.data(), buffer.size(), done, scratch_.name);
      output.write({buffer.data(), count});
    }
  }

 private:
  void put(std::string_view bytes) override { write_fully(scratch_.file.get(), bytes, scratch_.name); }

  const ScratchFile scratch_ = open_scratch_file("the copy of the output");
};

void print_whole(Table& table, Method& method, protocol::CopyOrder order, Output& output,
                 Observer& observer) {
  if (output.is_terminal()) {
    throw Error(table.name(), 0, "a split of Parquet is Parquet, which a terminal cannot show",
                {"redirect it to a file", {"write a file for each part with -o", "--output"}});
  }
  HeldOutput held;
  Output* const only = &held;
  copy_parquet(table, method, std::move(order), {&only, 1}, observer);
  held.release(output);
}

protocol::CopyOrder order_of(std::span<const Route> routes, std::size_t outputs) {
  protocol::CopyOrder order{.outputs = std::vector<protocol::OutputRows>(outputs)};
  for (const Route& route : routes) {
    order.outputs[route.output].round = route.round;
    order.outputs[route.output].parts.push_back(route.part);
  }
  return order;
}

}  // namespace

bool is_parquet(const Table& table) {
  return table.layout() && table.layout()->parquet;
}

void print_parquet(Table& table, Method& method, const NewColumns& columns, Output& output,
                   Observer& observer) {
  protocol::OutputRows all{.parts = std::vector<Part>(columns.parts.names.size())};
  std::iota(all.parts.begin(), all.parts.end(), 0);
  all.parts.push_back(no_part);
  print_whole(table, method,
              {.outputs = {all},
               .part_columns = columns.columns,
               .part_names = columns.parts.names,
               .names_are_numbers = columns.parts.numbered},
              output, observer);
}

void print_parquet(Table& table, Method& method, std::span<const Route> routes, Output& output,
                   Observer& observer) {
  print_whole(table, method, order_of(routes, 1), output, observer);
}

void route_parquet(Table& table, Method& method, std::span<const Route> routes,
                   std::span<Output* const> outputs, Observer& observer) {
  copy_parquet(table, method, order_of(routes, outputs.size()), outputs, observer);
}

}  // namespace stratfold
