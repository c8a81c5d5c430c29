#include "table/jsonl/object_reader.hpp"

#include <simdjson.h>

#include <algorithm>

#include "base/text/unicode.hpp"
#include "table/jsonl/canonical.hpp"

namespace stratfold {
namespace {

namespace json = simdjson::ondemand;

static_assert(simdjson::SIMDJSON_PADDING <= chunk_padding);

// Lines tend to have the same keys in the same order, so each key is first compared with the last in its
// place.
struct RecentKey {
  const MemberPath* parent = nullptr;
  std::string text;  // up to its closing quote
  const MemberPath* path = nullptr;
};

struct FoundMember {
  static constexpr std::size_t nowhere = ~std::size_t{0};

  std::size_t depth = nowhere;
  std::string_view raw = absent_field;  // of a scalar, or of an array as labels
  bool is_nested = false;
  std::optional<std::size_t> length;  // of an array that is spread
  std::optional<Diagnostic> fault;
  std::string storage;
  std::string text;  // of a nested value, in canonical form
  bool seen = false;
};

std::string_view token_of(json::value& value) {
  std::string_view token = value.raw_json_token();
  while (!token.empty() && is_blank(token.back())) token.remove_suffix(1);
  return token;
}

}  // namespace

class ObjectReader::Parser {
 public:
  Parser() = default;
  Parser(const Layout& layout, const TableRequest& request, std::span<const std::size_t> fields)
      : wanted(layout, request, fields), found(wanted.members().size()) {}

  Outcome read(std::string_view line) {
    for (const std::size_t index : present) {
      found[index].depth = FoundMember::nowhere;
      found[index].fault.reset();
    }
    present.clear();
    next_key_ = 0;
    forbidden_ = nullptr;
    any_fault_ = false;
    json::object object;
    if (!open(line, object) || !walk_object(object, nullptr, 0) || !is_finished()) {
      fault = {concat(quote(line), " is not one whole JSON object"), {"write one object on each line"}};
      return Outcome::no_object;
    }
    if (forbidden_) {
      fault = {concat("the row has a member ", quote(forbidden_->name), " already"),
               {{"name the new one with --into", "--into"}, "rename that member"}};
      return Outcome::has_forbidden;
    }
    if (!any_fault_) return Outcome::sound;
    std::ranges::sort(present);
    const auto faulty =
        std::ranges::find_if(present, [&](std::size_t i) { return found[i].fault.has_value(); });
    if (faulty == present.end()) return Outcome::sound;
    fault = found[*faulty].fault.value();
    return Outcome::bad_value;
  }

  std::optional<std::vector<Member>> members(std::string_view line, Arrays arrays) {
    std::vector<Member> all;
    json::object object;
    if (open(line, object) && list_members(object, {}, 0, arrays, all) && is_finished()) return all;
    return std::nullopt;
  }

  WantedMembers wanted;
  std::vector<FoundMember> found;
  std::vector<std::size_t> present;
  Diagnostic fault;

 private:
  // simdjson refuses a whole line for a byte that is not UTF-8, which matters only in a member in use. So it
  // is given a copy without such bytes.
  bool open(std::string_view line, json::object& object) {
    if (line.starts_with(utf8_bom)) line.remove_prefix(utf8_bom.size());
    original_ = line;
    parsed_ = line;
    simdjson::error_code error = iterate();
    if (error == simdjson::UTF8_ERROR) {
      mended_.clear();
      for (std::string_view rest = original_; !rest.empty();) {
        const auto [code, bytes] = take_character(rest);
        mended_ += code == not_a_character ? "?" : bytes;
      }
      mended_.append(chunk_padding, ' ');
      parsed_ = {mended_.data(), original_.size()};
      error = iterate();
    }
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    return !error && !document_.get_object().get(object);
  }

  simdjson::error_code iterate() {
    // The parser has room to decode each string once.
    if (wanted.reads_strings_twice() && parser_.capacity() < 2 * parsed_.size()) {
      if (const simdjson::error_code error = parser_.allocate(2 * parsed_.size())) return error;
    }
    return parser_.iterate(parsed_.data(), parsed_.size(), parsed_.size() + chunk_padding).get(document_);
  }

  bool is_finished() { return document_.current_location().error() == simdjson::OUT_OF_BOUNDS; }

  // All that walk or take a value return whether it is whole.
  bool walk_object(json::object& object, const MemberPath* parent, std::size_t depth) {
    for (auto next : object) {
      if (next.error()) return false;
      json::field& field = next.value_unsafe();  // a copy would wait for the stores that have just made it
      const MemberPath* const path = path_of(field, parent);
      if (!path) continue;
      if (path->forbidden && depth == 0) forbidden_ = path;
      if (!walk_value(field.value(), *path, depth)) return false;
    }
    return true;
  }

  bool walk_elements(json::array& array, const MemberPath& path, std::size_t depth, std::size_t& length) {
    auto element = path.elements.begin();
    for (auto next : array) {
      json::value value;
      if (next.get(value)) return false;
      if (element != path.elements.end() && element->first == length &&
          !walk_value(value, *(element++)->second, depth))
        return false;
      ++length;
    }
    return true;
  }

  bool walk_value(json::value& value, const MemberPath& path, std::size_t depth) {
    const std::string_view token = token_of(value);
    const bool is_taken = path.wanted != MemberPath::unwanted && claim(path.wanted, depth);
    const bool leads_on = path.leads_on && depth < max_member_depth;
    if (token.starts_with('{')) {
      json::object object;
      if (!is_taken && !leads_on) return true;
      if (value.get_object().get(object) || (is_taken && !take_object(path.wanted, object))) return false;
      return !leads_on || walk_object(object, &path, depth + 1);
    }
    if (token.starts_with('[')) {
      json::array array;
      if (!is_taken && !leads_on) return true;
      if (value.get_array().get(array) || (is_taken && !take_array(path.wanted, array))) return false;
      const bool is_spread = is_taken && wanted.members()[path.wanted].length;
      std::size_t length = 0;
      if ((leads_on || is_spread) && !walk_elements(array, path, depth + 1, length)) return false;
      if (is_spread) check_length(path.wanted, length);
      return true;
    }
    if (is_taken) take_scalar(path.wanted, value, token);
    return true;
  }

  bool list_members(json::object& object, const std::string& prefix, std::size_t depth, Arrays arrays,
                    std::vector<Member>& all) {
    for (auto next : object) {
      json::field field;
      if (std::move(next).get(field)) return false;
      Member member{prefix + name_of(field), {}};
      json::value& value = field.value();
      std::string_view text = token_of(value);
      json::object inner;
      json::array array;
      if (text.starts_with('{') && depth < max_member_depth) {
        if (value.get_object().get(inner) || !list_members(inner, member.name + '.', depth + 1, arrays, all))
          return false;
        continue;
      }
      if (text.starts_with('{') && (value.get_object().get(inner) || inner.raw_json().get(text)))
        return false;
      if (text.starts_with('[') && (value.get_array().get(array) || array.raw_json().get(text))) return false;
      std::string storage;
      member.raw = scalar(value, text, storage).value_or(as_written(text));
      if (arrays == Arrays::canonical && (text.starts_with('[') || text.starts_with('{')))
        member.raw =
            canonical_.of(as_written(text), CanonicalJson::Nulls::dropped).value_or(as_written(text));
      all.push_back(std::move(member));
    }
    return true;
  }

  const MemberPath* path_of(json::field& field, const MemberPath* parent) {
    if (next_key_ == recent_keys_.size()) recent_keys_.emplace_back();
    RecentKey& recent = recent_keys_[next_key_++];
    const std::string_view rest(field.key().raw(), parsed_.data() + parsed_.size());
    if (!recent.text.empty() && recent.parent == parent && rest.starts_with(recent.text)) return recent.path;
    return look_up(field, parent, rest, recent);
  }

  // `rest` is the line from the field's key on.
  [[gnu::noinline]] const MemberPath* look_up(json::field& field, const MemberPath* parent,
                                              std::string_view rest, RecentKey& recent) {
    const MemberPath* const known = wanted.find(parent, name_of(field));
    std::size_t end = 0;
    while (rest[end] != '"') end += rest[end] == '\\' ? 2U : 1U;
    recent = {parent, std::string(rest.substr(0, end + 1)), known};
    return recent.path;
  }

  // A key with a bad escape is no name that can be asked for.
  static std::string name_of(json::field& field) {
    std::string_view key;
    return field.unescaped_key().get(key) ? "\xff" : to_nfc(key);
  }

  // Of two members with one name, the one that is less deep counts.
  bool claim(std::size_t index, std::size_t depth) {
    FoundMember& member = found[index];
    member.seen = true;
    if (member.depth == FoundMember::nowhere) present.push_back(index);
    if (depth == member.depth) refuse(index, "stands twice");
    if (depth >= member.depth) return false;
    member.depth = depth;
    member.raw = absent_field;
    member.is_nested = false;
    member.length.reset();
    member.fault.reset();
    return true;
  }

  void take_scalar(std::size_t index, json::value& value, std::string_view token) {
    FoundMember& member = found[index];
    const std::optional<std::string_view> raw = scalar(value, token, member.storage);
    member.raw = raw.value_or(absent_field);
    const WantedMember& want = wanted.members()[index];
    // As in a nested key, a string with an escape that stands for no character stays as it is written.
    if (!raw && token.starts_with('"') && !want.refuser && !want.as_labels && !want.length) {
      member.raw = as_written(token).substr(1, token.size() - 2);
      return;
    }
    if (!raw) return refuse(index, token.starts_with('"') ? "has a bad escape" : "is no JSON value");
    if (want.length && !is_surely_missing(*raw)) refuse(index, "is no array, unlike the first");
  }

  // These two leave the container at its start.
  bool take_object(std::size_t index, json::object& object) {
    const WantedMember& want = wanted.members()[index];
    found[index].is_nested = true;
    if (want.refuser || want.as_labels || want.length) {
      refuse(index, "is an object",
             {concat("name a value within it, as in ", printable(want.name, 40), ".NAME")});
      return true;
    }
    return !want.as_text || take_text(index, object);
  }

  bool take_array(std::size_t index, json::array& array) {
    const WantedMember& want = wanted.members()[index];
    found[index].is_nested = true;
    if (want.as_text && !take_text(index, array)) return false;
    if (!want.refuser && !want.as_labels) return true;
    FoundMember& member = found[index];
    member.storage = list_start;
    std::vector<std::string_view> tokens;
    std::string storage;
    for (auto next : array) {
      json::value item;
      if (next.get(item)) return false;
      if (want.refuser) {
        tokens.push_back(token_of(item));
      } else if (const std::optional<std::string_view> raw = scalar(item, token_of(item), storage);
                 raw && !is_surely_missing(*raw) && raw->find(item_end) == raw->npos) {
        (member.storage += *raw) += item_end;
      } else {
        refuse(index, "has an item that is no label");
      }
    }
    member.raw = member.storage;
    if (want.refuser) refuse(index, "is an array", cures_for_array(want.name, tokens, *want.refuser));
    return !array.reset().error();
  }

  bool take_text(std::size_t index, auto& container) {
    std::string_view written;
    if (container.raw_json().get(written)) return false;
    const std::optional<std::string_view> text = canonical_.of(as_written(written));
    found[index].text = text.value_or("");
    if (!text) refuse(index, "is no JSON value");
    return !container.reset().error();
  }

  void check_length(std::size_t index, std::size_t length) {
    const WantedMember& want = wanted.members()[index];
    found[index].length = length;
    if (length == want.length) return;
    found[index].fault = diagnose_array_length(want.name, length, want.length.value());
    any_fault_ = true;
  }

  // The raw field for a value; nothing if it is no good scalar. Text that is not UTF-8 stays so, for its
  // column to refuse.
  std::optional<std::string_view> scalar(json::value& value, std::string_view token, std::string& storage) {
    if (!token.starts_with('"')) {
      if (token == "null" || token == "NaN") return token == "null" ? null_field : nan_field;
      return is_bare_value(token) ? std::optional(token) : std::nullopt;
    }
    if (parsed_.data() != original_.data() && as_written(token) != token)
      return as_written(token).substr(1, token.size() - 2);
    std::string_view text;
    if (value.get_string().get(text)) return std::nullopt;
    return text_field(text, storage);
  }

  std::string_view as_written(std::string_view token) const {
    return trim(original_.substr(static_cast<std::size_t>(token.data() - parsed_.data()), token.size()));
  }

  void refuse(std::size_t index, std::string_view problem, Cures cures = {"fix the row"}) {
    const WantedMember& want = wanted.members()[index];
    if (!want.can_fault()) return;
    found[index].fault = {concat("the member ", quote(want.name), ' ', problem), std::move(cures)};
    any_fault_ = true;
  }

  CanonicalJson canonical_;
  std::vector<RecentKey> recent_keys_;

  json::parser parser_;
  json::document document_;
  std::string_view original_;
  std::string_view parsed_;
  std::string mended_;
  std::size_t next_key_ = 0;
  const MemberPath* forbidden_ = nullptr;
  bool any_fault_ = false;
};

ObjectReader::ObjectReader() : parser_(std::make_unique<Parser>()) {}
ObjectReader::ObjectReader(const Layout& layout, const TableRequest& request,
                           std::span<const std::size_t> fields)
    : parser_(std::make_unique<Parser>(layout, request, fields)) {}
ObjectReader::~ObjectReader() = default;

const WantedMembers& ObjectReader::wanted() const {
  return parser_->wanted;
}

ObjectReader::Outcome ObjectReader::read(std::string_view line) {
  return parser_->read(line);
}

std::span<const std::size_t> ObjectReader::present() const {
  return parser_->present;
}

std::string_view ObjectReader::raw(std::size_t field) const {
  const FoundMember& member = parser_->found[wanted().member_of(field)];
  if (member.depth == FoundMember::nowhere) return absent_field;
  if (!member.is_nested) return member.raw;
  const Nesting nesting = wanted().nesting_of(field);
  return nesting == Nesting::text ? member.text : nesting == Nesting::labels ? member.raw : absent_field;
}

const Diagnostic& ObjectReader::fault() const {
  return parser_->fault;
}

bool ObjectReader::has_seen(std::size_t field) const {
  return parser_->found[wanted().member_of(field)].seen;
}

std::optional<std::vector<Member>> ObjectReader::members(std::string_view line, Arrays arrays) {
  return parser_->members(line, arrays);
}

std::optional<ObjectReader::ArrayProbe> ObjectReader::probe_array(std::string_view line) {
  if (read(line) == Outcome::no_object || present().empty()) return std::nullopt;
  const FoundMember& member = parser_->found.front();
  if (!member.is_nested && is_surely_missing(member.raw)) return std::nullopt;
  return ArrayProbe{member.length.has_value(), member.length.value_or(0)};
}

}  // namespace stratfold
