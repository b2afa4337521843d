#include "kernels/kernels.hpp"

#if defined(__AVX2__)

#include "kernels/lanes/vector_lanes.hpp"
#include "kernels/table.hpp"

namespace scree::detail {
namespace {

struct Avx2 : VectorLanes<xsimd::avx2> {
    static Ints load_bytes(const std::uint8_t* from) {
        return _mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(from)));
    }
    static Ints round(Floats value) { return _mm256_cvtps_epi32(value); }
    static Floats least(Floats a, Floats b) { return _mm256_min_ps(a, b); }
    static Floats greatest(Floats a, Floats b) { return _mm256_max_ps(a, b); }
    static Ints ones_where(Mask mask) { return _mm256_castps_si256(mask); }
    static unsigned bits(Mask mask) { return static_cast<unsigned>(_mm256_movemask_ps(mask)); }
    static unsigned nonzero_bits(Ints value) {
        return bits(_mm256_castsi256_ps(value == ints(0))) ^ 0xFFU;
    }
    static unsigned sign_bits(Ints value) { return bits(_mm256_castsi256_ps(value)); }
    static float least_lane(Floats value) {
        const __m128 four =
            _mm_min_ps(_mm256_castps256_ps128(value), _mm256_extractf128_ps(value, 1));
        const __m128 two = _mm_min_ps(four, _mm_movehl_ps(four, four));
        return _mm_cvtss_f32(_mm_min_ss(two, _mm_movehdup_ps(two)));
    }
    static Ints pair_high_halves(Ints a, Ints b) {
        return _mm256_blend_epi16(_mm256_srli_epi32(a, 16), b, 0xAA);
    }
    static Ints dot_pairs(Ints a, Ints b) { return _mm256_madd_epi16(a, b); }

    template <std::invocable<std::int32_t> Lane> SCREE_INLINE static Ints generate(Lane at) {
        return _mm256_setr_epi32(at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7));
    }
    static Ints shuffle(const std::int32_t* words, std::size_t count, Ints indexes) {
        const auto half = [&](int first) {
            return _mm256_permutevar8x32_ps(from_bits(load(words + first)), indexes);
        };
        return _mm256_castps_si256(
            count <= 8 ? half(0) : _mm256_blendv_ps(half(0), half(8), from_bits(indexes << 28)));
    }
    static Ints shift_left(Ints value, Ints counts) { return _mm256_sllv_epi32(value, counts); }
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
