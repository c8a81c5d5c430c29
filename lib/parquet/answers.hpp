// The helper's standard output, on which it answers the tool.
#pragma once

#include <string_view>

#include "base/io/output.hpp"
#include "table/parquet/protocol.hpp"

namespace stratfold {

// For one thread at a time.
class Answers final : public Output {
 public:
  void send(protocol::MessageHead head, std::string_view body = {}) {
    head.size = body.size();
    write({reinterpret_cast<const char*>(&head), sizeof head});
    write(body);
    if (head.answer != protocol::Answer::output && head.answer != protocol::Answer::batch) flush();
  }

 private:
  void put(std::string_view bytes) override { write_fully(1, bytes, "the answers"); }
};

}  // namespace stratfold
