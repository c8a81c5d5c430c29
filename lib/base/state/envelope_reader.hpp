// Reads the lines of states, of either version and in any order, and proves that no line and no named shard
// is lost or doubled.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "base/state/envelope.hpp"

namespace stratfold {

enum class StateVersion : std::uint8_t { one, two };

// The fields of a line other than an opening or closing one: its kind, then its values.
struct StateLine : std::span<const std::string_view> {
  StateVersion version = StateVersion::one;
  ShardName shard;  // number 0 if the state has no name
};

// False if the line is malformed.
using TakeLine = std::function<bool(const StateLine& line)>;

struct StateReading {
  std::vector<Signature> signatures;  // any one of these
  TakeLine take;
  // Lines of the kind "note" play no part in a merge, and go here instead.
  TakeLine take_note = [](const StateLine& /*line*/) { return true; };
  std::string_view flag = "--merge";  // what reads the states, for messages
  Cure other_signature = "merge with the tool and the options that made it";
};

struct StatesRead {
  std::string name;               // for the input
  std::vector<ShardName> shards;  // in order; none if the states have no names
  std::vector<bool> signed_as;    // for each of the signatures, whether some state has it
};

// Throws Error unless the states in these files are all whole, fit the signature, and are either all unnamed
// or a set of named shards.
StatesRead read_states(const std::vector<std::string>& files, const StateReading& reading,
                       Observer& observer);

// The same for --merge. Returns a name for the input.
std::string read_states(const std::vector<std::string>& files, const Signature& signature,
                        const TakeLine& take, Observer& observer);

}  // namespace stratfold
