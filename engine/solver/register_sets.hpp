#pragma once

#include <cstring>

#include "engine/solver/colouring_sets.hpp"

#ifdef __x86_64__

namespace tiaojia {

// ColouringSets for up to nine standing pieces, whose 512 colourings fit in one AVX-512 register.
//
// Reordering or converting pieces permutes the bits of a set. The lowest three digits of a
// colouring select a bit within a byte, and the other six select the byte. So the work splits into
// byte shuffles (VBMI) and moves of bits that are the same within every byte. Such a move is a
// multiplication by an 8x8 bit matrix (GFNI). The shuffles and matrices come from tables, so no
// branch depends on which pieces change.
template <std::size_t FixedWords>
class RegisterSets {
 public:
  using Local = LocalSet<8>;

  static constexpr std::size_t words() { return 8; }
  std::size_t whole_words() const { return FixedWords != 0 ? 2 * FixedWords : whole_words_; }

  // Every set fills a register, except `whole` sets, which lie in a plane. Those have 2 *
  // FixedWords words, or 2 * half_words if FixedWords is 0.
  RegisterSets(std::size_t half_words, int colour)
      : whole_words_(static_cast<int>(2 * half_words)) {
    for (int byte = 0; byte < bytes; ++byte) identity_[byte] = byte;
    for (int digits = 0; digits < 8; ++digits) {
      flips_[digits] = matrix([&](int index) { return index ^ digits; });
    }
    for (int piece = 0; piece <= digits_in_register; ++piece) {
      for (int byte = 0; byte < bytes; ++byte) {
        with_digit_[piece][byte] =
            piece < 3 ? ~where_digit_is_zero[piece] & 0xFF : -(byte >> (piece - 3) & 1);
      }
      tabulate(piece, colour);
    }
  }

  [[TIAOJIA_AVX512]] static void copy(Word* set, const Word* other) { store(set, load(other)); }
  [[TIAOJIA_AVX512]] static void unite_within(Word* set, const Word* other, const Word* mask) {
    store(set, load(set) | (load(other) & load(mask)));
  }
  // Takes eight sets at a time, padding with the empty set at index 64. That is cheaper than a
  // mispredicted loop exit.
  [[TIAOJIA_AVX512]] static void unite_chosen(Word* set, const Word* sets, Bitboard chosen) {
    __m512i all{};
    do {
#pragma GCC unroll 8
      for (int step = 0; step < 8; ++step) {
        all |= load(sets + _tzcnt_u64(chosen) * words());
        chosen &= chosen - 1;
      }
    } while (chosen != 0);
    store(set, all);
  }
  [[TIAOJIA_AVX512]] static void intersect(Word* set, const Word* first, const Word* second,
                                           const Word* third) {
    store(set, load(first) & load(second) & load(third));
  }
  [[TIAOJIA_AVX512]] static bool split_off(Word* part, Word* rest, const Word* mask) {
    const __m512i all = load(rest);
    const __m512i within = all & load(mask);
    store(part, within);
    store(rest, all ^ within);
    return _mm512_test_epi32_mask(within, within) != 0;
  }
  [[TIAOJIA_AVX512]] static void subtract(Word* set, const Word* other) {
    store(set, load(set) & ~load(other));
  }
  [[TIAOJIA_AVX512]] static void choose(Word* set, const Word* mask, const Word* within,
                                        const Word* without) {
    store(set, select(load(mask), load(within), load(without)));
  }

  [[TIAOJIA_AVX512]] void recolour(Word* set, const Word* other, Colouring pieces) const {
    store(set, flip(load(other), pieces));
  }

  [[TIAOJIA_AVX512]] void extract(Word* set, const Word* whole, int piece, Word invert) const {
    const Halving& halving = halvings_[piece];
    const __m512i low = load_whole(whole);
    const __m512i high = whole_words() > words() ? load(whole + words()) : low;
    __m512i half = _mm512_set1_epi64(static_cast<long long>(invert));
    for (int i = 0; i < 2; ++i) {
      half ^= times(_mm512_permutex2var_epi8(low, load(&halving.sources[i]), high),
                    halving.narrowing[i]);
    }
    store(set, half);
  }

  [[TIAOJIA_AVX512]] void deposit(const Word* set, Word* whole, int piece) const {
    const Halving& halving = halvings_[piece];
    const __m512i first = times(load(set), halving.widening[0]);
    const __m512i second = times(load(set), halving.widening[1]);
    const __m512i low =
        load_whole(whole) | _mm512_permutex2var_epi8(first, load(halving.targets.data()), second);
    if (whole_words() == 2) return std::memcpy(whole, &low, 16), void();
    if (whole_words() == 4) return std::memcpy(whole, &low, 32), void();
    store(whole, low);
    if (whole_words() == words()) return;
    store(whole + words(), load(whole + words()) |
                               _mm512_permutex2var_epi8(first, load(&halving.targets[1]), second));
  }

  [[TIAOJIA_AVX512]] void swap(Word* set, int low, int high) const {
    const __m512i differing = load(&with_digit_[low]) ^ load(&with_digit_[high]);
    store(set, select(differing, flip(load(set), bit(low) | bit(high)), load(set)));
  }

 private:
  static constexpr int bytes = 64;
  static constexpr int digits_in_register = 9;
  struct alignas(bytes) Bytes : std::array<std::uint8_t, bytes> {};

  // The tables for extract and deposit on one piece. For pieces 0 to 2, each byte of the half set
  // combines two bytes of the whole set. For the other pieces one byte is enough, so the second
  // matrix is zero.
  struct Halving {
    std::array<Bytes, 2> sources{};
    std::array<Bytes, 2> targets{};
    std::array<Word, 2> narrowing{};
    std::array<Word, 2> widening{};
  };

  // The matrix that sets bit i of a byte to its bit source(i), or to 0 if that is out of range.
  template <typename Source>
  static Word matrix(Source source) {
    Word rows = 0;
    for (int index = 0; index < 8; ++index) {
      if (source(index) >= 0 && source(index) < 8) rows |= bit(8 * (7 - index) + source(index));
    }
    return rows;
  }

  void tabulate(int piece, int colour) {
    const int digit = 1 << piece;
    const auto widened = [&](int index) { return index + (index & -digit) + digit * colour; };
    const auto narrowed = [&](int index) {
      return (index & digit) != digit * colour ? -1 : (index & (digit - 1)) | (index / 2 & -digit);
    };
    Halving& halving = halvings_[piece];
    halving.targets[0].fill(bytes);
    halving.targets[1].fill(bytes);
    for (int i = 0; i < (piece < 3 ? 2 : 1); ++i) {
      halving.narrowing[i] =
          matrix([&](int index) { return piece < 3 ? widened(index) - 8 * i : index; });
      halving.widening[i] =
          matrix([&](int index) { return piece < 3 ? narrowed(index + 8 * i) : index; });
      for (int byte = 0; byte < bytes; ++byte) {
        const int source = widened(8 * byte + 4 * i) / 8;
        halving.sources[i][byte] = source;
        halving.targets[source / bytes][source % bytes] = bytes * i + byte;
      }
    }
  }

  [[TIAOJIA_AVX512]] static __m512i load(const void* set) { return _mm512_load_si512(set); }
  [[TIAOJIA_AVX512]] static void store(Word* set, __m512i value) {
    // The store intrinsic may alias any type, which would make the compiler reload every member.
    using Words [[gnu::vector_size(bytes)]] = Word;
    *reinterpret_cast<Words*>(set) = reinterpret_cast<Words>(value);
  }
  [[TIAOJIA_AVX512]] __m512i load_whole(const Word* whole) const {
    if (whole_words() >= words()) return load(whole);
    if (whole_words() == 4) {
      return _mm512_castsi256_si512(_mm256_load_si256(reinterpret_cast<const __m256i*>(whole)));
    }
    return _mm512_castsi128_si512(_mm_load_si128(reinterpret_cast<const __m128i*>(whole)));
  }
  [[TIAOJIA_AVX512]] static __m512i select(__m512i mask, __m512i within, __m512i without) {
    return _mm512_ternarylogic_epi64(mask, within, without, 0xCA);
  }
  [[TIAOJIA_AVX512]] static __m512i times(__m512i set, Word rows) {
    return _mm512_gf2p8affine_epi64_epi8(set, _mm512_set1_epi64(static_cast<long long>(rows)), 0);
  }
  // Gives each colouring the bit of the colouring in which `pieces` have the opposite colour.
  [[TIAOJIA_AVX512]] __m512i flip(__m512i set, Colouring pieces) const {
    const __m512i order = load(&identity_) ^ _mm512_set1_epi8(static_cast<char>(pieces / 8));
    return times(_mm512_maskz_permutexvar_epi8(~__mmask64{0}, order, set), flips_[pieces % 8]);
  }

  Bytes identity_{};
  std::array<Bytes, digits_in_register + 1> with_digit_{};
  std::array<Halving, digits_in_register + 1> halvings_{};
  std::array<Word, 8> flips_{};
  int whole_words_;
};

}  // namespace tiaojia

#endif
