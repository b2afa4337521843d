#pragma once

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "base/numbers.hpp"

#include <compare>
#include <concepts>
#include <cstdint>
#include <vector>

namespace scree::detail {

struct SensedPair {
    std::uint64_t actor;
    std::uint64_t sensor;

    friend constexpr auto operator<=>(const SensedPair&, const SensedPair&) = default;
};

/// This and `load_pairs` are for a sorted list with no repeats, of pairs or of records that begin
/// with one.
template <std::totally_ordered Pair>
void save_pairs(ByteWriter& out, const std::vector<Pair>& pairs) {
    out.count(pairs.size());
    for (const Pair& pair : pairs) {
        out(pair);
    }
}

template <std::totally_ordered Pair> Status load_pairs(ByteReader& in, std::vector<Pair>& pairs) {
    pairs.resize(in.count(sizeof(Pair), no_index));
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        in(pairs[index]);
        SCREE_TRY(in.expect(index == 0 || pairs[index - 1] < pairs[index],
                            "the sensor overlaps are out of order"));
    }
    return in.status();
}

} // namespace scree::detail
