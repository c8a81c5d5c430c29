// Reads the members of one line of JSON as raw fields. Only its source file includes simdjson.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diag/diagnostic.hpp"

namespace stratfold {

// A member may be so many objects deep. What is deeper is only skipped, and may nest without limit.
constexpr std::size_t max_member_depth = 100;

struct WantedMember {
  std::string name;         // "a.b" is a member of that name, or else b within a
  bool takes_list = false;  // else an array is a fault
  bool forbidden = false;   // the line's own object must not have it
};

struct Member {
  std::string name;  // with those of the objects around it: "a.b"
  std::string raw;   // an array as it is written
};

// Every line must be followed by its line end and chunk_padding readable bytes.
class ObjectReader {
 public:
  enum class Outcome : std::uint8_t { sound, bad_value, has_forbidden, no_object };

  // The names are distinct, but for forbidden ones.
  explicit ObjectReader(std::vector<WantedMember> wanted = {});
  ~ObjectReader();

  Outcome read(std::string_view line);
  // These are of the line last read. The raw field of wanted[index]:
  std::string_view raw(std::size_t index) const;
  // Unless it was sound:
  const Diagnostic& fault() const;
  // Whether any line has had wanted[index].
  bool has_seen(std::size_t index) const;

  // All the members that are not objects themselves; nothing if the line is not one object.
  std::optional<std::vector<Member>> members(std::string_view line);

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace stratfold
