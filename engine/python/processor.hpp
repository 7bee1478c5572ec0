#pragma once

#include "engine/solver/bits.hpp"

// A packaged module is built for any processor, and batches spend their time on counting and
// packing bits, for which most processors have instructions.
namespace tiaojia::python {

inline const InstructionSet instructions = best_instruction_set();

template <typename Work>
void run_tuned(Work work) {
  run_with(instructions, work);
}

#ifdef __x86_64__
[[TIAOJIA_AVX2]] inline Word gather_with_bmi2(Word value, Word mask) {
  return _pext_u64(value, mask);
}
[[TIAOJIA_AVX2]] inline Word scatter_with_bmi2(Word packed, Word mask) {
  return _pdep_u64(packed, mask);
}
#endif

// gather_bits and scatter_bits choose their way when they are compiled, and these when they run.
inline Word gather_tuned(Word value, Word mask) {
#ifdef __x86_64__
  if (instructions >= InstructionSet::avx2_with_pext) return gather_with_bmi2(value, mask);
#endif
  return gather_bits(value, mask);
}

inline Word scatter_tuned(Word packed, Word mask) {
#ifdef __x86_64__
  if (instructions >= InstructionSet::avx2_with_pext) return scatter_with_bmi2(packed, mask);
#endif
  return scatter_bits(packed, mask);
}

}  // namespace tiaojia::python
