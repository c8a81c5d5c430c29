#include "base/tally/keys.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "base/exact/bucket_sort.hpp"
#include "base/text/message.hpp"

namespace stratfold {
namespace {

constexpr char missing_byte = '\xff';

struct SortItem {
  static constexpr std::size_t text_bytes = 12;

  Uint128 bits;  // so many bytes of a string, the first one highest, and then its index

  static SortItem of(std::string_view text, std::size_t depth, std::uint32_t index) {
    text = text.substr(std::min(depth, text.size()), text_bytes);
    std::array<std::uint64_t, 2> words{};
    if (!text.empty()) std::memcpy(words.data(), text.data(), text.size());
    return {Uint128{__builtin_bswap64(words[0])} << 64 | __builtin_bswap64(words[1]) | index};
  }
  Uint128 key() const { return bits >> 32; }
  std::uint32_t index() const { return static_cast<std::uint32_t>(bits); }
  bool operator<(const SortItem& other) const { return bits < other.bits; }
};

// Sorts strings that agree in their first `depth` bytes.
void sort_from(const StringList& strings, std::span<SortItem> items, std::span<SortItem> spare,
               std::size_t depth) {
  if (depth >= 96 || items.size() < 4) {
    std::sort(items.begin(), items.end(),
              [&](const SortItem& a, const SortItem& b) { return strings[a.index()] < strings[b.index()]; });
    return;
  }
  for (SortItem& item : items) item = SortItem::of(strings[item.index()], depth, item.index());
  bucket_sort(items, spare);
  for (std::size_t begin = 0, end = 0; begin < items.size(); begin = end) {
    while (end < items.size() && items[end].key() == items[begin].key()) ++end;
    if (end - begin == 1) continue;
    for (std::size_t i = begin; i < end && i + 32 < items.size(); ++i) {
      strings.prefetch_place(items[i + 32].index());
      strings.prefetch_text(items[i + 16].index());
    }
    sort_from(strings, items.subspan(begin, end - begin), spare, depth + SortItem::text_bytes);
  }
}

}  // namespace

void append_field(std::string& key, std::string_view value) {
  const auto needs_escape = [](char c) { return c == 0 || c == 1; };
  if (std::none_of(value.begin(), value.end(), needs_escape)) {
    key += value;
    return;
  }
  for (const char c : value) {
    if (needs_escape(c)) key += '\1';
    key += static_cast<char>(c + needs_escape(c));
  }
}

std::string make_key(const std::vector<std::string>& values) {
  std::string key;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i > 0) key += field_separator;
    append_field(key, values[i]);
  }
  return key;
}

std::vector<std::string> key_values(std::string_view key) {
  std::vector<std::string> values(1);
  for (std::size_t i = 0; i < key.size(); ++i) {
    if (key[i] == field_separator) {
      values.emplace_back();
    } else {
      values.back() += key[i] == 1 ? static_cast<char>(key[++i] - 1) : key[i];
    }
  }
  return values;
}

std::string_view key_prefix(std::string_view key, std::size_t count) {
  std::size_t end = 0;
  for (std::size_t i = 0; i < count && end != key.npos; ++i) end = key.find(field_separator, end + (i > 0));
  return key.substr(0, end);
}

std::string_view key_suffix(std::string_view key, std::size_t count) {
  return key.substr(std::min(key_prefix(key, count).size() + (count > 0), key.size()));
}

std::string quote_key(std::string_view key) {
  const std::vector<std::string> values = key_values(key);
  std::string text = quote(values[0]);
  for (std::size_t i = 1; i < std::min<std::size_t>(values.size(), 4); ++i) text += "/" + quote(values[i]);
  return values.size() > 4 ? text + "/..." : text;
}

std::string missing_value(std::string_view mark) {
  return concat(missing_byte, mark);
}

std::optional<std::string_view> missing_mark(std::string_view value) {
  return value.starts_with(missing_byte) ? std::optional(value.substr(1)) : std::nullopt;
}

void StringList::push_back(std::string_view text) {
  bytes_.insert(bytes_.end(), text.begin(), text.end());
  ends_.push_back(bytes_.size());
}

void StringList::reserve(std::size_t count, std::size_t bytes) {
  ends_.reserve(count);
  bytes_.reserve(bytes);
}

std::vector<std::uint32_t> StringList::order() const {
  LargeVector<SortItem> items(size());
  LargeVector<SortItem> spare(size());
  for (std::uint32_t i = 0; i < size(); ++i) items[i] = {i};
  sort_from(*this, items, spare, 0);
  std::vector<std::uint32_t> indexes(size());
  for (std::size_t i = 0; i < size(); ++i) indexes[i] = items[i].index();
  return indexes;
}

std::optional<std::size_t> StringList::find(std::string_view text) const {
  std::size_t low = 0;
  for (std::size_t high = size(); low < high;) {
    const std::size_t middle = (low + high) / 2;
    if ((*this)[middle] < text) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < size() && (*this)[low] == text ? std::optional(low) : std::nullopt;
}

}  // namespace stratfold
