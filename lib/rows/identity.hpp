// Digests of what identifies a row: its key columns, or all of it. They are taken of the values, each
// followed by the byte 0xFF, so quoting, delimiter and encoding make no difference. A seed's assignment
// depends on them: they may never change.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "csv/guess/head.hpp"
#include "csv/scanner.hpp"
#include "tally/hash.hpp"

namespace stratfold {

struct Identity {
  Digest digest;
  bool missing = false;  // every key column holds a missing mark
  bool not_utf8 = false;
};

class IdentityReader {
 public:
  explicit IdentityReader(const TableRequest& request) : request_(&request) {}

  // The key columns are the scanner's from `first_column` up to `end_column`.
  void start_file(const Layout& layout, std::size_t first_column, std::size_t end_column);
  // Returns whether any key is not UTF-8.
  bool read(const Scanner& scanner);

  const Identity* identities() const { return identities_.data(); }
  std::vector<std::string> values(std::string_view record) const;
  // Of every field but a row name, a part column, and empty fields at the end.
  Digest whole_row(std::string_view record) const;

 private:
  std::string_view normal_value(std::string_view raw, bool& not_utf8) const;

  const TableRequest* request_;
  const Layout* layout_ = nullptr;
  std::size_t first_column_ = 0;
  std::size_t end_column_ = 0;
  std::optional<std::size_t> part_position_;
  std::vector<Identity> identities_;
  mutable std::string scratch_;
  mutable std::string joined_;
  mutable Record record_;
};

}  // namespace stratfold
