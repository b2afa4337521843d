#include "kernels/kernels.hpp"

#if defined(__AVX512BW__)

// GCC 12 warns about the undefined registers in its own AVX-512 intrinsics.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif

#include "kernels/lanes/vector_lanes.hpp"
#include "kernels/table.hpp"

namespace scree::detail {
namespace {

struct Avx512 : VectorLanes<xsimd::avx512bw> {
    static Ints load_bytes(const std::uint8_t* from) {
        return _mm512_cvtepu8_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
    }
    static Ints round(Floats value) { return _mm512_cvtps_epi32(value); }
    static Floats least(Floats a, Floats b) { return _mm512_min_ps(a, b); }
    static Floats greatest(Floats a, Floats b) { return _mm512_max_ps(a, b); }
    static unsigned bits(Mask mask) { return mask.data; }
    static unsigned nonzero_bits(Ints value) { return _mm512_test_epi32_mask(value, value); }
    static Ints pair_high_halves(Ints a, Ints b) {
        const __m512i high_to_low = _mm512_set4_epi32(0x0F0E, 0x0B0A, 0x0706, 0x0302);
        return _mm512_mask_shuffle_epi8(b, 0x3333333333333333U, a, high_to_low);
    }
    static Ints dot_pairs(Ints a, Ints b) { return _mm512_madd_epi16(a, b); }

    template <std::invocable<std::int32_t> Lane> SCREE_INLINE static Ints generate(Lane at) {
        return _mm512_set_epi32(at(15), at(14), at(13), at(12), at(11), at(10), at(9), at(8), at(7),
                                at(6), at(5), at(4), at(3), at(2), at(1), at(0));
    }
    static Ints shuffle(const std::int32_t* words, std::size_t /*count*/, Ints indexes) {
        return _mm512_maskz_permutexvar_epi32(0xFFFF, indexes, load(words));
    }
    static Ints shift_left(Ints value, Ints counts) { return _mm512_sllv_epi32(value, counts); }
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
