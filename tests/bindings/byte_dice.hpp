#pragma once

#include <scree/geometry.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace scree::test {

/// Turns a fuzzer's bytes into arguments, of which a few are bad.
class ByteDice {
public:
    explicit ByteDice(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

    [[nodiscard]] bool is_spent() const { return bytes_.empty(); }
    std::size_t below(std::size_t bound) {
        const std::size_t byte = bytes_.empty() ? 0 : bytes_.front();
        bytes_ = bytes_.subspan(bytes_.empty() ? 0 : 1);
        return byte % bound;
    }
    bool rarely() { return below(32) == 31; }
    float number() {
        const std::array odd{NAN, forever, -forever, 1e30F, -1.0F, 0.0F, 1e-40F};
        return rarely() ? odd.at(below(odd.size())) : static_cast<float>(1 + below(64));
    }
    int whole() {
        const std::array odd{INT32_MIN, INT32_MAX, -1, 20000};
        return rarely() ? odd.at(below(odd.size())) : static_cast<int>(below(4));
    }
    std::uint8_t choice(std::size_t count) { return below(rarely() ? 256 : count); }
    Vec2 point() { return {number(), number()}; }
    Box box() { return {point(), point()}; }
    std::uint64_t any_id(const std::vector<std::uint64_t>& ids) {
        return ids.empty() || rarely() ? below(256) << below(57) : ids[below(ids.size())];
    }

private:
    std::span<const std::uint8_t> bytes_;
};

} // namespace scree::test
