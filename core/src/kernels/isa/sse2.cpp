#include "kernels/kernels.hpp"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))

#include "kernels/lanes/vector_lanes.hpp"
#include "kernels/table.hpp"

namespace scree::detail {
namespace {

struct Sse2 : VectorLanes<xsimd::sse2> {
    static Ints load_bytes(const std::uint8_t* from) {
        std::int32_t bytes = 0;
        std::memcpy(&bytes, from, sizeof bytes);
        return _mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(bytes), ints(0)), ints(0));
    }
    static Ints round(Floats value) { return _mm_cvtps_epi32(value); }
    static Floats least(Floats a, Floats b) { return _mm_min_ps(a, b); }
    static Floats greatest(Floats a, Floats b) { return _mm_max_ps(a, b); }
    static unsigned bits(Mask mask) { return static_cast<unsigned>(_mm_movemask_ps(mask)); }
    static unsigned nonzero_bits(Ints value) {
        return bits(_mm_castsi128_ps(value == ints(0))) ^ 0xFU;
    }
    static Ints pair_high_halves(Ints a, Ints b) {
        return Ints(_mm_srli_epi32(a, 16)) | (b & ints(~0xFFFF));
    }
    static Ints least_pairs(Ints a, Ints b) { return _mm_min_epi16(a, b); }
    static Ints greatest_pairs(Ints a, Ints b) { return _mm_max_epi16(a, b); }
    static Ints least_unsigned_pairs(Ints a, Ints b) {
        return subtract_pairs(a, _mm_subs_epu16(a, b));
    }
    static Ints dot_pairs(Ints a, Ints b) { return _mm_madd_epi16(a, b); }
};

} // namespace

const Kernels* sse2_kernels() {
    return &kernel_table<Sse2>;
}

} // namespace scree::detail

#else

const scree::detail::Kernels* scree::detail::sse2_kernels() {
    return nullptr;
}

#endif
