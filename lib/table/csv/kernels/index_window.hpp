// The one scanning algorithm. A kernel supplies a Block:
//
//   explicit Block(const char*)             loads 64 bytes
//   std::uint64_t equal(char) const         bit i is set if byte i is that one
//   static list_bits(mask, base, out)       optional: as below, if the CPU has a better way
//   static list_spaced_bits(mask, ...)      likewise
//   bool has_either(char, char) const       likewise
//
// Each kernel's file has its own instruction set, so all here has internal linkage and calls nothing from the
// standard library: the linker might otherwise keep an AVX2 copy of a shared function.
#pragma once

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "table/csv/kernels/kernel.hpp"

namespace stratfold {

using Mask = std::uint64_t;

// Bit i of the result is the parity of bits 0 to i.
static inline Mask prefix_xor(Mask mask) {
#ifdef __PCLMUL__
  // Multiplying by all ones without carries adds every lower bit into each.
  const __m128i product =
      _mm_clmulepi64_si128(_mm_cvtsi64_si128(static_cast<long long>(mask)), _mm_set1_epi8(-1), 0);
  return static_cast<Mask>(_mm_cvtsi128_si64(product));
#else
  for (unsigned shift = 1; shift < 64; shift *= 2) mask ^= mask << shift;
  return mask;
#endif
}

// Marks the byte after each marked one, carrying from block to block.
static inline Mask following(Mask mask, Mask& carry) {
  const Mask result = mask << 1 | carry;
  carry = mask >> 63;
  return result;
}

// Anything for an empty mask, but without a branch.
static inline std::uint32_t lowest_bit(Mask mask) {
  return static_cast<std::uint32_t>(__builtin_ctzll(mask | Mask{1} << 63));
}

// Writes whole groups whether or not there are bits left, which costs less than a loop that ends
// unpredictably.
template <int GroupSize>
static inline void list_group(Mask& mask, std::uint32_t base, std::uint32_t* out) {
#pragma GCC unroll 16
  for (int i = 0; i < GroupSize; ++i) {
    std::uint32_t offset = base + lowest_bit(mask);
    asm("" : "+r"(offset));  // keeps the compiler from gathering the offsets into a vector, which is slower
    out[i] = offset;
    mask &= mask - 1;
  }
}

// Writes base + i for each bit i, and returns the end of what it wrote.
template <class Block>
static inline std::uint32_t* list_bits(Mask mask, std::uint32_t base, std::uint32_t* out) {
  if constexpr (requires { Block::list_bits(mask, base, out); }) return Block::list_bits(mask, base, out);
  std::uint32_t* const end = out + __builtin_popcountll(mask);
  list_group<12>(mask, base, out);
  for (out += 12; mask != 0; out += 4) list_group<4>(mask, base, out);
  return end;
}

// The same, where no two bits are neighbours.
template <class Block>
static inline std::uint32_t* list_spaced_bits(Mask mask, std::uint32_t base, std::uint32_t* out) {
  if constexpr (requires { Block::list_spaced_bits(mask, base, out); })
    return Block::list_spaced_bits(mask, base, out);
  return list_bits<Block>(mask, base, out);
}

template <class Block>
static inline bool has_either(const Block& block, char one, char other) {
  if constexpr (requires { block.has_either(one, other); }) return block.has_either(one, other);
  return (block.equal(one) | block.equal(other)) != 0;
}

// Indexes whole blocks up to the first with a quote, a CR or an empty field, in a loop that is small enough
// to live in registers. Where quotes are text, as in the lines of JSON, `quote` is a CR too.
template <class Block>
[[gnu::noinline]] static WindowIndex index_plain_blocks(const char* text, std::uint32_t at, std::uint32_t end,
                                                        char delimiter, char quote,
                                                        std::uint32_t* separators) {
  std::uint32_t* out = separators;
  std::uint32_t records = 0;
  for (; end - at >= block_bytes; at += block_bytes) {
    const Block block(text + at);
    const Mask line_ends = block.equal('\n');
    const Mask boundaries = line_ends | block.equal(delimiter);
    if (has_either(block, quote, '\r') || (boundaries & boundaries >> 1) != 0) break;
    if (boundaries == 0) continue;
    records += static_cast<std::uint32_t>(__builtin_popcountll(line_ends));
    out = list_spaced_bits<Block>(boundaries, at, out);
  }
  return {static_cast<std::uint32_t>(out - separators), records, 0, at};
}

// The usual syntax, with one delimiter and no comments, has a loop of its own.
template <class Block, bool Usual>
static WindowIndex index_blocks(const char* text, std::uint32_t begin, std::uint32_t end, Syntax syntax,
                                std::uint32_t* separators) {
  const WindowIndex plain = Usual ? index_plain_blocks<Block>(text, begin, end, syntax.delimiter,
                                                              syntax.quotes ? '"' : '\r', separators)
                                  : WindowIndex{0, 0, 0, begin};
  std::uint32_t* out = separators + plain.separators;
  const Mask quotes_matter = syntax.quotes ? ~Mask{0} : 0;
  const bool blanks = !Usual && syntax.blanks;
  std::uint32_t records = plain.records;
  std::uint32_t quoted_line_ends = 0;
  Mask inside = 0;  // all ones while a quoted field runs on from the last block
  Mask closing_carry = 0;
  Mask boundary_carry = plain.end == begin || (out > separators && out[-1] == plain.end - 1);
  Mask blank_carry = 0;
  Mask line_carry = 1;
  // A block's separators are listed a turn late, so the CPU has work while it waits for the next block's
  // masks.
  Mask unlisted = 0;
  std::uint32_t unlisted_at = begin;
  for (std::uint32_t at = plain.end; at < end; at += block_bytes) {
    const Block block(text + at);
    Mask wanted = ~Mask{0};
    if (end - at < block_bytes) [[unlikely]]
      wanted >>= block_bytes - (end - at);
    const auto end_at_first = [&](Mask faults) {
      if ((faults & wanted) == 0) [[likely]]
        return;
      end = at + lowest_bit(faults);
      wanted = ~faults & (faults - 1);
    };
    const Mask returns = block.equal('\r');
    Mask line_ends = block.equal('\n');
    if (returns != 0) line_ends |= returns & ~(line_ends >> 1 | Mask{text[at + block_bytes] == '\n'} << 63);
    Mask delimiters = blanks ? block.equal(' ') | block.equal('\t') : block.equal(syntax.delimiter);
    const Mask quotes = block.equal('"') & quotes_matter;

    Mask quoted_ends = 0;
    if ((quotes | inside | closing_carry) != 0) {
      // text     a,"b,""c",d
      // quotes   00100110100
      // quoted   00111011000   from each opening quote up to its closing one; a doubled quote closes and
      // opens
      const Mask quoted = prefix_xor(quotes) ^ inside;
      inside = -(quoted >> 63);
      quoted_ends = line_ends & quoted;
      line_ends &= ~quoted;
      delimiters &= ~quoted;
      // Parity is the truth only while quotes open at the start of a field and close at its end.
      const Mask after_closing = following(quotes & ~quoted, closing_carry);
      const Mask field_starts = (delimiters | line_ends) << 1 | boundary_carry;
      end_at_first((quotes & quoted & ~(field_starts | after_closing)) |
                   (after_closing & ~(delimiters | line_ends | returns | quotes)) |
                   (syntax.quotes_span_lines ? 0 : quoted_ends));
    }
    const Mask after_boundary = following(delimiters | line_ends, boundary_carry);
    if (blanks) {
      // Only a run's first blank ends a field, and a run at the end of a line would seem to start one.
      end_at_first((line_ends | returns) & following(delimiters, blank_carry));
      delimiters &= ~after_boundary;
    }
    if (!Usual && syntax.comment != '\0')
      end_at_first(block.equal(syntax.comment) & following(line_ends, line_carry));
    records += static_cast<std::uint32_t>(__builtin_popcountll(line_ends & wanted));
    if (quoted_ends != 0)
      quoted_line_ends += static_cast<std::uint32_t>(__builtin_popcountll(quoted_ends & wanted));
    out = list_bits<Block>(unlisted, unlisted_at, out);
    unlisted = (delimiters | line_ends) & wanted;
    unlisted_at = at;
  }
  out = list_bits<Block>(unlisted, unlisted_at, out);
  return {static_cast<std::uint32_t>(out - separators), records, quoted_line_ends, end};
}

template <class Block>
static WindowIndex index_window(const char* text, std::uint32_t begin, std::uint32_t end, Syntax syntax,
                                std::uint32_t* separators) {
  return syntax.blanks || syntax.comment != '\0'
             ? index_blocks<Block, false>(text, begin, end, syntax, separators)
             : index_blocks<Block, true>(text, begin, end, syntax, separators);
}

}  // namespace stratfold
