#include "kernels/kernels.hpp"

#if defined(__AVX2__)

#include "kernels/table.hpp"
#include "kernels/vector_lanes.hpp"

namespace scree::detail {
namespace {

struct Avx2 : VectorLanes<xsimd::avx2> {
    static Ints round(Floats value) { return _mm256_cvtps_epi32(value); }
    static Floats least(Floats a, Floats b) { return _mm256_min_ps(a, b); }
    static Floats greatest(Floats a, Floats b) { return _mm256_max_ps(a, b); }
    static Ints ones_where(Mask mask) { return _mm256_castps_si256(mask); }
    static unsigned bits(Mask mask) { return static_cast<unsigned>(_mm256_movemask_ps(mask)); }
    static unsigned nonzero_bits(Ints value) {
        return bits(_mm256_castsi256_ps(value == ints(0))) ^ 0xFFU;
    }
    static Ints pair_high_halves(Ints a, Ints b) {
        return _mm256_blend_epi16(_mm256_srli_epi32(a, 16), b, 0xAA);
    }
    static Ints dot_pairs(Ints a, Ints b) { return _mm256_madd_epi16(a, b); }
};

} // namespace

const Kernels* avx2_kernels() {
    return &kernel_table<Avx2>;
}

} // namespace scree::detail

#else

const scree::detail::Kernels* scree::detail::avx2_kernels() {
    return nullptr;
}

#endif
