#pragma once

// One binary serves every processor: the hottest loops are compiled once for each set of
// instructions, and the best that the machine has is taken when it runs.
namespace tiaojia {

// Each includes those before it. On Arm and in WebAssembly, `portable` has vectors too.
enum class InstructionSet { portable, avx2, avx2_with_pext, avx512 };

template <typename Work>
[[gnu::flatten]] void run_portably(Work work) {
  work();
}

#ifdef __x86_64__

#define TIAOJIA_AVX2 gnu::target("avx2,bmi,bmi2,lzcnt,popcnt")
#define TIAOJIA_AVX512 \
  gnu::target("avx2,bmi,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vl,avx512vbmi,gfni")

inline InstructionSet best_instruction_set() {
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) {
    return InstructionSet::portable;
  }
  // Until Zen 3, AMD ran pext and pdep in microcode, at up to hundreds of cycles each.
  if (__builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h")) return InstructionSet::avx2;
  const bool wide = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
                    __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("gfni");
  return wide ? InstructionSet::avx512 : InstructionSet::avx2_with_pext;
}

// All that `work` calls is inlined here, and so compiled for these instructions.
template <typename Work>
[[TIAOJIA_AVX2, gnu::flatten]] void run_with_avx2(Work work) {
  work();
}
template <typename Work>
[[TIAOJIA_AVX512, gnu::flatten]] void run_with_avx512(Work work) {
  work();
}

template <typename Work>
void run_with(InstructionSet instructions, Work work) {
  instructions == InstructionSet::portable ? run_portably(work) : run_with_avx2(work);
}

#else

inline InstructionSet best_instruction_set() { return InstructionSet::portable; }

template <typename Work>
void run_with(InstructionSet /*instructions*/, Work work) {
  run_portably(work);
}

#endif

}  // namespace tiaojia
