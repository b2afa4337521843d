#include "kernels/dispatch.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <string>

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(_M_X64)
#include <intrin.h>
#endif

static_assert(std::endian::native == std::endian::little, "scree needs a little-endian CPU");

namespace scree {
namespace {

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))

struct CpuidLeaf {
    std::uint32_t eax = 0;
    std::uint32_t ebx = 0;
    std::uint32_t ecx = 0;
    std::uint32_t edx = 0;
};

CpuidLeaf cpuid(int leaf) {
#if defined(__x86_64__)
    CpuidLeaf out;
    __cpuid_count(leaf, 0, out.eax, out.ebx, out.ecx, out.edx);
    return out;
#else
    std::array<int, 4> registers{};
    __cpuidex(registers.data(), leaf, 0);
    return std::bit_cast<CpuidLeaf>(registers);
#endif
}

/// Which registers the operating system saves on a task switch.
std::uint32_t saved_registers() {
#if defined(__x86_64__)
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#else
    return static_cast<std::uint32_t>(_xgetbv(0));
#endif
}

// xsimd's own detection is wrong in 8.1, and does not ask the operating system before 13.1.
bool cpu_runs(Isa isa) {
    if (isa != Isa::avx2 && isa != Isa::avx512) {
        return true;
    }
    const auto has = [](std::uint32_t bits, std::uint32_t all) { return (bits & all) == all; };
    constexpr std::uint32_t popcnt_osxsave_avx = 1U << 23U | 1U << 27U | 1U << 28U;
    constexpr std::uint32_t bmi_avx2_bmi2 = 1U << 3U | 1U << 5U | 1U << 8U;
    constexpr std::uint32_t avx512_f_dq_cd_bw_vl = 3U << 16U | 1U << 28U | 3U << 30U;
    constexpr std::uint32_t ymm_state = 0x06;
    constexpr std::uint32_t zmm_state = 0xE6;
#if defined(_MSC_VER) && !defined(__clang__)
    constexpr std::uint32_t fma = 1U << 12U; // MSVC's /arch:AVX2 may use it.
#else
    constexpr std::uint32_t fma = 0;
#endif
    if (cpuid(0).eax < 7 || !has(cpuid(1).ecx, popcnt_osxsave_avx | fma)) {
        return false;
    }
    const std::uint32_t features = cpuid(7).ebx;
    const std::uint32_t saved = saved_registers();
    return has(features, bmi_avx2_bmi2) && has(saved, ymm_state) &&
           (isa == Isa::avx2 || (has(features, avx512_f_dq_cd_bw_vl) && has(saved, zmm_state)));
}

#else

bool cpu_runs(Isa /*isa*/) {
    return true;
}

#endif

struct Path {
    Isa isa;
    std::string_view name;
    const detail::Kernels* (*kernels)();
};

constexpr std::array paths{
    Path{Isa::scalar, "scalar", detail::scalar_kernels},
    Path{Isa::sse2, "sse2", detail::sse2_kernels},
    Path{Isa::avx2, "avx2", detail::avx2_kernels},
    Path{Isa::avx512, "avx512", detail::avx512_kernels},
    Path{Isa::neon, "neon", detail::neon_kernels},
    Path{Isa::wasm, "wasm", detail::wasm_kernels},
};

struct Supported {
    std::array<Isa, paths.size()> isas{};
    std::size_t count = 0;
};

} // namespace

std::span<const Isa> supported_isas() {
    static const Supported supported = [] {
        Supported found;
        for (const Path& path : paths) {
            if (cpu_runs(path.isa) && path.kernels() != nullptr) {
                found.isas[found.count++] = path.isa;
            }
        }
        return found;
    }();
    return {supported.isas.data(), supported.count};
}

std::string_view isa_name(Isa isa) {
    const auto index = static_cast<std::size_t>(isa);
    return index < paths.size() ? paths[index].name : "unknown";
}

const detail::Kernels* detail::kernels_for(Isa isa) {
    for (const Isa supported : supported_isas()) {
        if (supported == isa) {
            return paths[static_cast<std::size_t>(isa)].kernels();
        }
    }
    return nullptr;
}

detail::Status detail::check_isa(Isa isa) {
    if (kernels_for(isa) != nullptr) {
        return {};
    }
    std::string supported;
    for (const Isa other : supported_isas()) {
        supported += " " + std::string(isa_name(other));
    }
    return Status::failure("the isa is " + std::string(isa_name(isa)) +
                           ", but this CPU and build run only" + supported);
}

} // namespace scree
