// The times that stored integers stand for in a zone, or as the periods of pandas.
#pragma once

#include <arrow/vendored/datetime.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "parquet/scalars.hpp"

namespace stratfold {

// Spells instants as the clocks of one zone show them. It is for one thread.
class ZoneClock {
 public:
  // A name of the system's zone data, or an offset such as +01:00. Throws Error if there is no such zone.
  explicit ZoneClock(const std::string& zone);

  // In ISO 8601, with the offset; or with Z, if that is 0.
  void append(std::string& text, Instant time);

 private:
  const arrow_vendored::date::time_zone* zone_ = nullptr;  // null for a fixed offset
  arrow_vendored::date::sys_info span_{};                  // in which the last instant lay
};

// The periods of one frequency, which pandas numbers from about 1970.
class Periods {
 public:
  // Such as M, Q-NOV or 5min. Throws Error for one that pandas does not have.
  explicit Periods(std::string_view frequency);

  // Throws Error if it is billions of years away.
  Instant start_of(std::int64_t ordinal) const;

  enum class Unit : std::uint8_t { month, business_day, second, fraction };

 private:
  Unit unit_;
  std::int64_t length_;     // in units; or for a fraction, how many make a second
  std::int64_t first_ = 0;  // the unit, counted from 1970, with which period 0 starts
};

}  // namespace stratfold
