// Reads the members of one line of JSON as raw fields. Only its source file includes simdjson.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "table/jsonl/wanted.hpp"
#include "table/records/records.hpp"

namespace stratfold {

// A member may be so many objects and arrays deep. What is deeper is only skipped, and may nest without
// limit.
constexpr std::size_t max_member_depth = 100;

// Every line must be followed by its line end and chunk_padding readable bytes.
class ObjectReader {
 public:
  enum class Outcome : std::uint8_t { sound, bad_value, has_forbidden, no_object };
  enum class Arrays : std::uint8_t { as_written, canonical };

  ObjectReader();
  // It reads the layout's fields at these indexes, and numbers them from 0.
  ObjectReader(const Layout& layout, const TableRequest& request, std::span<const std::size_t> fields);
  ~ObjectReader();

  const WantedMembers& wanted() const;

  Outcome read(std::string_view line);
  // These are of the line last read. The wanted members that it has; all other fields are absent:
  std::span<const std::size_t> present() const;
  std::string_view raw(std::size_t field) const;
  // Unless it was sound:
  const Diagnostic& fault() const;
  // Whether any line has had the field.
  bool has_seen(std::size_t field) const;

  // All the members that are not objects themselves; nothing if the line is not one object.
  std::optional<std::vector<Member>> members(std::string_view line, Arrays arrays = Arrays::as_written);

  // What the line has under a name: nothing if that is absent or null, or else whether it is an array.
  struct ArrayProbe {
    bool is_array;
    std::size_t length;
  };
  // For a reader whose layout has one spread array, of any length.
  std::optional<ArrayProbe> probe_array(std::string_view line);

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace stratfold
