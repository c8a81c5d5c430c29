// Writes the benchmark's table of orders to standard output. The bytes depend on the arguments alone, and
// every variant of one seed and size holds the same orders.
#include <array>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace {

constexpr const char* kUsage =
    "usage: generate [--rows N] [--seed N] [--quoted] [--long-pred] [--tsv] [--wide]\n"
    "  --rows N     rows below the header (default 10000000), with a customer for every ten\n"
    "  --seed N     default 0\n"
    "  --quoted     quote customer, city and status\n"
    "  --long-pred  give pred 17 significant digits, as a printed double has\n"
    "  --tsv        separate with tabs\n"
    "  --wide       spread the seven columns among 1000\n";

constexpr auto kColumns =
    std::to_array<std::string_view>({"id", "customer", "city", "status", "fold", "pred", "actual"});
constexpr std::size_t kWideColumns = 1000;

constexpr auto kNames = std::to_array<std::string_view>(
    {"al",     "bo",     "amy",    "eva",     "ian",     "joe",      "kim",       "lee",
     "mia",    "raj",    "anna",   "chen",    "ivan",    "jose",     "lena",      "noah",
     "omar",   "yuki",   "aisha",  "david",   "maria",   "priya",    "sofia",     "carlos",
     "fatima", "hannah", "oliver", "gabriel", "natalia", "mohammed", "alexander", "christopher"});

constexpr auto kCities = std::to_array<std::string_view>(
    {"Tokyo",      "Delhi",          "Shanghai",   "São Paulo", "Mexico City",  "Cairo",     "Mumbai",
     "Beijing",    "Dhaka",          "Osaka",      "New York",  "Buenos Aires", "Istanbul",  "Lagos",
     "Manila",     "Rio de Janeiro", "Paris",      "Bogotá",    "Jakarta",      "Lima",      "Bangkok",
     "Seoul",      "London",         "Chicago",    "Madrid",    "Toronto",      "Singapore", "Johannesburg",
     "Barcelona",  "Sydney",         "Casablanca", "Nairobi",   "Rome",         "Berlin",    "Athens",
     "Lisbon",     "San Francisco",  "Vienna",     "Warsaw",    "Stockholm",    "Auckland",  "Zürich",
     "Copenhagen", "Prague",         "Dublin",     "Amsterdam", "Oslo",         "Kraków",    "Riga",
     "Reykjavík"});
static_assert(kCities.size() == 50);

struct Options {
  std::uint64_t rows = 10'000'000;
  std::uint64_t seed = 0;
  bool quoted = false;
  bool long_pred = false;
  bool tsv = false;
  bool wide = false;
};

// SplitMix64. The standard library's distributions differ from one implementation to the next.
class Random {
 public:
  explicit Random(std::uint64_t state) : state_(state) {}

  std::uint64_t below(std::uint64_t bound) {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return (z ^ (z >> 31)) % bound;
  }

  // Small values are the common ones.
  std::uint64_t skewed_below(std::uint64_t bound) {
    const std::uint64_t first = below(bound);
    const std::uint64_t second = below(bound);
    return first < second ? first : second;
  }

 private:
  std::uint64_t state_;
};

struct Order {
  std::uint64_t id;
  std::uint64_t customer;
  std::string_view city;
  std::string_view status;
  std::uint64_t fold;
  std::uint64_t pred_cents;
  std::uint64_t pred_tail;  // 14 more digits
  std::uint64_t actual_cents;
};

std::string_view draw_status(Random& random) {
  const std::uint64_t percent = random.below(100);
  if (percent < 70) return "delivered";
  if (percent < 88) return "delayed";
  return percent < 97 ? "cancelled" : "returned";
}

Order draw_order(std::uint64_t row, std::uint64_t customers, Random& random) {
  Order order{};
  order.id = row + 1;
  // Every tenth row takes the next customer of a permutation (the factor is prime), so that all occur.
  order.customer = row % 10 == 0 ? row / 10 * 2'654'435'761 % customers : random.below(customers);
  order.city = kCities[random.skewed_below(kCities.size())];
  order.status = draw_status(random);
  order.fold = 1 + random.below(5);
  order.actual_cents = 900 + random.skewed_below(15'000);
  order.pred_cents = order.actual_cents + random.below(800);
  order.pred_cents -= random.below(800);
  order.pred_tail = random.below(100'000'000'000'000);
  return order;
}

class Writer {
 public:
  explicit Writer(const Options& options)
      : options_(options),
        delimiter_(options.tsv ? '\t' : ','),
        width_(options.wide ? kWideColumns : kColumns.size()),
        filler_(~options.seed) {}

  void header() {
    line([&](std::size_t column) { text_ += kColumns[column]; },
         [&](std::size_t position) {
           text_ += 'x';
           number(position + 1);
         });
  }

  void row(const Order& order) {
    line([&](std::size_t column) { field(order, column); },
         [&](std::size_t) { decimal(filler_.below(1000)); });
  }

  bool full() const { return text_.size() >= 256 * 1024; }

  bool flush() {
    const bool written = std::fwrite(text_.data(), 1, text_.size(), stdout) == text_.size();
    text_.clear();
    return written && std::fflush(stdout) == 0;
  }

 private:
  // The named columns stand evenly apart and end the line, so that no reader can stop early.
  template <class Named, class Filler>
  void line(Named named, Filler filler) {
    std::size_t position = 0;
    for (std::size_t column = 0; column < kColumns.size(); ++column, ++position) {
      for (; position + 1 < (column + 1) * width_ / kColumns.size(); ++position) {
        filler(position);
        text_ += delimiter_;
      }
      named(column);
      text_ += delimiter_;
    }
    text_.back() = '\n';
  }

  void field(const Order& order, std::size_t column) {
    const bool quoted = options_.quoted && column >= 1 && column <= 3;
    if (quoted) text_ += '"';
    switch (column) {
      case 0:
        number(order.id);
        break;
      case 1:
        text_ += kNames[order.customer % kNames.size()];
        number(order.customer / kNames.size());
        break;
      case 2:
        text_ += order.city;
        break;
      case 3:
        text_ += order.status;
        break;
      case 4:
        number(order.fold);
        break;
      case 5:
        pred(order);
        break;
      default:
        decimal(order.actual_cents);
    }
    if (quoted) text_ += '"';
  }

  void pred(const Order& order) {
    const std::size_t start = text_.size();
    decimal(order.pred_cents);
    if (!options_.long_pred) return;
    number(order.pred_tail);
    text_.resize(start + 18, '0');  // 17 digits and the point
  }

  void decimal(std::uint64_t cents) {
    number(cents / 100);
    text_ += '.';
    text_ += static_cast<char>('0' + cents / 10 % 10);
    text_ += static_cast<char>('0' + cents % 10);
  }

  void number(std::uint64_t value) {
    std::array<char, 20> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    text_.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
  }

  Options options_;
  char delimiter_;
  std::size_t width_;
  Random filler_;
  std::string text_;
};

bool parse_number(std::string_view text, std::uint64_t& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size();
}

std::optional<Options> parse_options(const std::vector<std::string_view>& words) {
  Options options;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (word == "--rows" || word == "--seed") {
      std::uint64_t& value = word == "--rows" ? options.rows : options.seed;
      if (++i == words.size() || !parse_number(words[i], value)) return std::nullopt;
    } else if (word == "--quoted") {
      options.quoted = true;
    } else if (word == "--long-pred") {
      options.long_pred = true;
    } else if (word == "--tsv") {
      options.tsv = true;
    } else if (word == "--wide") {
      options.wide = true;
    } else {
      return std::nullopt;
    }
  }
  return options;
}

bool write_table(const Options& options) {
  const std::uint64_t customers = options.rows < 10 ? 1 : options.rows / 10;
  Random random(options.seed);
  Writer writer(options);
  writer.header();
  for (std::uint64_t row = 0; row < options.rows; ++row) {
    writer.row(draw_order(row, customers, random));
    if (writer.full() && !writer.flush()) return false;
  }
  return writer.flush();
}

}  // namespace

int main(int argc, char** argv) {
  const std::optional<Options> options = parse_options({argv + 1, argv + argc});
  if (!options) {
    std::fputs(kUsage, stderr);
    return 2;
  }
  if (write_table(*options)) return 0;
  std::perror("generate");
  return 1;
}
