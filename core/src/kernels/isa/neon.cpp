#include "kernels/kernels.hpp"

#if defined(__aarch64__) || defined(_M_ARM64)

#include "kernels/lanes/vector_lanes.hpp"
#include "kernels/table.hpp"

namespace scree::detail {
namespace {

struct Neon : VectorLanes<xsimd::neon64> {
    static Ints load_bytes(const std::uint8_t* from) {
        std::uint32_t bytes = 0;
        std::memcpy(&bytes, from, sizeof bytes);
        return vreinterpretq_s32_u32(vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(bytes)))));
    }
    static Ints round(Floats value) { return vcvtnq_s32_f32(value); }
    static Floats least(Floats a, Floats b) { return select(a < b, a, b); }
    static Floats greatest(Floats a, Floats b) { return select(b < a, a, b); }
    // xsimd only estimates these two here.
    static Floats divide(Floats a, Floats b) { return vdivq_f32(a, b); }
    static Floats root(Floats value) { return vsqrtq_f32(value); }
    static unsigned bits(Mask mask) {
        const uint32x4_t weights = vmovl_u16(vcreate_u16(0x0008000400020001U));
        return vaddvq_u32(vandq_u32(mask, weights));
    }
    static unsigned nonzero_bits(Ints value) { return bits(vtstq_s32(value, value)); }
    static Ints pair_high_halves(Ints a, Ints b) {
        return vreinterpretq_s32_s16(
            vtrn2q_s16(vreinterpretq_s16_s32(a), vreinterpretq_s16_s32(b)));
    }
    static Ints dot_pairs(Ints a, Ints b) {
        const int16x8_t left = vreinterpretq_s16_s32(a);
        const int16x8_t right = vreinterpretq_s16_s32(b);
        return vpaddq_s32(vmull_s16(vget_low_s16(left), vget_low_s16(right)),
                          vmull_high_s16(left, right));
    }
};

} // namespace

const Kernels* neon_kernels() {
    return &kernel_table<Neon>;
}

} // namespace scree::detail

#else

const scree::detail::Kernels* scree::detail::neon_kernels() {
    return nullptr;
}

#endif
