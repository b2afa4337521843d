#include "kernels/kernels.hpp"

#if defined(__AVX512BW__)

// GCC 12 warns about the undefined registers in its own AVX-512 intrinsics.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include "kernels/table.hpp"
#include "kernels/vector_lanes.hpp"

namespace scree::detail {
namespace {

struct Avx512 : VectorLanes<xsimd::avx512bw> {
    static Ints round(Floats value) { return _mm512_cvtps_epi32(value); }
    static Floats least(Floats a, Floats b) { return _mm512_min_ps(a, b); }
    static Floats greatest(Floats a, Floats b) { return _mm512_max_ps(a, b); }
    static unsigned bits(Mask mask) { return mask.data; }
    static unsigned nonzero_bits(Ints value) { return _mm512_test_epi32_mask(value, value); }
    static Ints pair_high_halves(Ints a, Ints b) {
        return _mm512_mask_blend_epi16(0xAAAAAAAAU, _mm512_srli_epi32(a, 16), b.data);
    }
    static Ints dot_pairs(Ints a, Ints b) { return _mm512_madd_epi16(a, b); }
};

} // namespace

const Kernels* avx512_kernels() {
    return &kernel_table<Avx512>;
}

} // namespace scree::detail

#else

const scree::detail::Kernels* scree::detail::avx512_kernels() {
    return nullptr;
}

#endif
