// stratfold-parquet: reads and writes Parquet for the tools, which start it. It is the only program that
// links Arrow, so that no tool starts slower for that, and a crash on a damaged file ends only this one.
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "parquet/batches.hpp"
#include "parquet/splitter.hpp"

namespace stratfold {
namespace {

using protocol::Answer;
using protocol::Order;

class Server {
 public:
  // Ends the process at once when done, so that no writer's destructor adds a footer to half a file.
  [[noreturn]] void run() {
    answers_.write(protocol::greeting());
    answers_.flush();
    try {
      while (auto order = protocol::receive_order(STDIN_FILENO)) answers_.send({Answer::done}, obey(*order));
      std::_Exit(0);
    } catch (const std::exception& error) {
      const Diagnostic what = diagnose(error);
      answers_.send({Answer::failed},
                    protocol::pack(protocol::Trouble{what.problem, what.cures.front().text}));
      std::_Exit(1);
    }
  }

 private:
  // Returns the body of the last message.
  std::string obey(protocol::ReceivedOrder& order) {
    if (order.order == Order::begin_copy) {
      splitter_.emplace(protocol::unpack<protocol::CopyOrder>(order.body), std::move(order.file), answers_);
    } else if (order.order == Order::end_copy) {
      splitter_.value().finish();
    } else if (order.order == Order::describe) {
      return describe_file(std::move(order.file));
    } else {
      std::optional<ParquetInput> own;
      const bool is_open = std::exchange(is_unread_, false) && described_->is(order.file);
      ParquetInput& input = is_open ? *described_ : own.emplace(std::move(order.file), memory_);
      if (order.order == Order::read)
        send_batches(input, protocol::unpack<protocol::ReadOrder>(order.body), answers_);
      if (order.order == Order::survey) splitter_.value().survey(input);
      if (order.order == Order::copy)
        splitter_.value().copy(input, protocol::unpack<protocol::InputConstants>(order.body));
    }
    return {};
  }

  // The files of a table tend to be alike, and each tends to be read next.
  std::string describe_file(Descriptor file) {
    auto input = std::make_unique<ParquetInput>(std::move(file), memory_);
    if (!described_ || !input->has_schema_of(*described_))
      description_ = {describe(input->schema()), 0, input->schema().range_index};
    description_.rows = static_cast<std::uint64_t>(input->rows());
    described_ = std::move(input);
    is_unread_ = true;
    return protocol::pack(description_);
  }

  Diagnostic diagnose(const std::exception& error) const {
    if (memory_.has_refused()) return memory_.refusal();
    if (const auto* const own = dynamic_cast<const Failure*>(&error)) return own->diagnostic;
    const std::string_view said = error.what();
    const std::string first_line = printable(said.substr(0, said.find('\n')), 160);
    if (dynamic_cast<const std::bad_alloc*>(&error) || said.find("Out of memory") != said.npos)
      return {"out of memory while reading this Parquet file", {"allow more"}};
    if (said.find("NotImplemented") != said.npos)
      return {concat("Arrow cannot read this Parquet file (", first_line, ')'),
              {"write it again with pyarrow's defaults"}};
    return {concat("this Parquet file is cut or damaged (", first_line, ')'), {"copy or export it again"}};
  }

  LimitedMemory memory_;
  Answers answers_;
  std::optional<Splitter> splitter_;
  std::unique_ptr<ParquetInput> described_;  // last
  protocol::Description description_;
  bool is_unread_ = false;  // so its budget is whole
};

}  // namespace
}  // namespace stratfold

int main() {
  // A tool that dies closes the socket too, but that shows only once the order in hand is done.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  stratfold::Server().run();
}
