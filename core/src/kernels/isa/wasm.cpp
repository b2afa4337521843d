#include "kernels/kernels.hpp"

#if defined(__wasm_simd128__)

#include "kernels/table.hpp"

#include <wasm_simd128.h>

namespace scree::detail {
namespace {

/// On Clang's own vectors: xsimd has WebAssembly only from 11.2 on, and only under Emscripten.
struct Wasm {
    using Floats = float __attribute__((vector_size(16)));
    using Ints = v128_t;
    using Mask = v128_t;
    static constexpr std::size_t width = 4;

    static Floats floats(float value) { return from_bits(wasm_f32x4_splat(value)); }
    static Ints ints(std::int32_t value) { return wasm_i32x4_splat(value); }
    static Floats load(const float* from) { return from_bits(wasm_v128_load(from)); }
    static Ints load(const std::int32_t* from) { return wasm_v128_load(from); }
    static Ints load_bytes(const std::uint8_t* from) {
        return wasm_u32x4_extend_low_u16x8(
            wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(from)));
    }
    static void store(float* to, Floats value) { wasm_v128_store(to, float_bits(value)); }
    static void store(std::int32_t* to, Ints value) { wasm_v128_store(to, value); }
    static void prefetch(const void* /*address*/) {}

    static Ints round(Floats value) {
        return wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_nearest(float_bits(value)));
    }
    static Floats to_floats(Ints value) { return from_bits(wasm_f32x4_convert_i32x4(value)); }
    static Ints float_bits(Floats value) { return reinterpret_cast<Ints>(value); }
    static Floats from_bits(Ints value) { return reinterpret_cast<Floats>(value); }
    static Floats least(Floats a, Floats b) {
        return from_bits(wasm_f32x4_pmin(float_bits(b), float_bits(a)));
    }
    static Floats greatest(Floats a, Floats b) {
        return from_bits(wasm_f32x4_pmax(float_bits(b), float_bits(a)));
    }
    static Ints multiply(Ints a, Ints b) { return wasm_i32x4_mul(a, b); }
    static Floats divide(Floats a, Floats b) { return a / b; }
    static Floats root(Floats value) { return from_bits(wasm_f32x4_sqrt(float_bits(value))); }
    static Floats select(Mask mask, Floats a, Floats b) {
        return from_bits(wasm_v128_bitselect(float_bits(a), float_bits(b), mask));
    }
    static Ints ones_where(Mask mask) { return mask; }
    static Ints ones_if_negative(Ints value) { return value >> 31; }
    static unsigned bits(Mask mask) { return wasm_i32x4_bitmask(mask); }
    static unsigned nonzero_bits(Ints value) { return bits(value == ints(0)) ^ 0xFU; }

    static Ints pair_high_halves(Ints a, Ints b) {
        return wasm_u32x4_shr(a, 16) | (b & ints(~0xFFFF));
    }
    static Ints subtract_pairs(Ints a, Ints b) { return wasm_i16x8_sub(a, b); }
    static Ints least_pairs(Ints a, Ints b) { return wasm_i16x8_min(a, b); }
    static Ints greatest_pairs(Ints a, Ints b) { return wasm_i16x8_max(a, b); }
    static Ints least_unsigned_pairs(Ints a, Ints b) { return wasm_u16x8_min(a, b); }
    static Ints dot_pairs(Ints a, Ints b) { return wasm_i32x4_dot_i16x8(a, b); }
};

} // namespace

const Kernels* wasm_kernels() {
    return &kernel_table<Wasm>;
}

} // namespace scree::detail

#else

const scree::detail::Kernels* scree::detail::wasm_kernels() {
    return nullptr;
}

#endif
