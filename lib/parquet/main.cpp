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
    } else {
      ParquetInput input(std::move(order.file), memory_);
      if (order.order == Order::describe)
        return protocol::pack(protocol::Description{
            describe(input.schema()), static_cast<std::uint64_t>(input.rows()), input.schema().range_index});
      if (order.order == Order::read)
        send_batches(input, protocol::unpack<protocol::ReadOrder>(order.body), answers_);
      if (order.order == Order::survey) splitter_.value().survey(input);
      if (order.order == Order::copy)
        splitter_.value().copy(input, protocol::unpack<protocol::InputConstants>(order.body));
    }
    return {};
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
};

}  // namespace
}  // namespace stratfold

int main() {
  // A tool that dies closes the socket too, but that shows only once the order in hand is done.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  stratfold::Server().run();
}
