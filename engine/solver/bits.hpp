#pragma once

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include <array>

#include "engine/rules/bitboard.hpp"
#include "engine/support/instruction_set.hpp"

// These AMD processors have BMI2, but their PEXT is slow. best_instruction_set skips them too.
#if defined(__BMI2__) && !defined(__bdver4__) && !defined(__znver1__) && !defined(__znver2__)
#define TIAOJIA_FAST_PEXT
#endif

// Bit shuffles that some processors do in one instruction.
namespace tiaojia {

using Word = std::uint64_t;

// The bits of `value` that `mask` selects, packed together at the bottom.
inline Word gather_bits(Word value, Word mask) {
#ifdef TIAOJIA_FAST_PEXT
  return _pext_u64(value, mask);
#else
  Word packed = 0;
  int size = 0;
  for (const Point index : PointsOf(mask)) packed |= ((value >> index) & 1) << size++;
  return packed;
#endif
}

// The reverse of gather_bits.
inline Word scatter_bits(Word packed, Word mask) {
#ifdef TIAOJIA_FAST_PEXT
  return _pdep_u64(packed, mask);
#else
  Word value = 0;
  for (const Point index : PointsOf(mask)) {
    value |= (packed & 1) << index;
    packed >>= 1;
  }
  return value;
#endif
}

// For each binary digit of a bit's index, the bits where that digit is 0.
constexpr int index_digits = 6;
constexpr std::array<Word, index_digits> where_digit_is_zero{
    0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F,
    0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};

// gather_bits and scatter_bits for the masks above, which need no loop over bits.
struct ShiftedHalves {
  static Word gather(Word value, int digit) {
    value &= where_digit_is_zero[digit];
    for (; digit + 1 < index_digits; ++digit) {
      value = (value | value >> (1 << digit)) & where_digit_is_zero[digit + 1];
    }
    return value;
  }
  static Word scatter(std::uint32_t half, int digit) {
    Word value = half;
    for (int step = index_digits - 2; step >= digit; --step) {
      value = (value | value << (1 << step)) & where_digit_is_zero[step];
    }
    return value;
  }
};

#ifdef __x86_64__
struct Bmi2Halves {
  [[TIAOJIA_AVX2]] static Word gather(Word value, int digit) {
    return _pext_u64(value, where_digit_is_zero[digit]);
  }
  [[TIAOJIA_AVX2]] static Word scatter(std::uint32_t half, int digit) {
    return _pdep_u64(half, where_digit_is_zero[digit]);
  }
};
#endif

}  // namespace tiaojia
