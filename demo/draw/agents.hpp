#pragma once

#include "draw/view.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace demo {

/// A square sprite that faces right. In its rows b is the body, s its shade, e an eye and a the
/// accent.
struct AgentLook {
    std::array<std::string_view, 8> rows{};
    Color color{};
    Color accent = palette::gold;
    float side = 12;
};

/// The looks of the kinds on `enemy_layer`.
class AgentLooks {
public:
    scree::AgentKindId add_kind(scree::World& world, scree::AgentKindDef def,
                                const AgentLook& look);

    /// Draws the agents in sight. Those whose user data `flashes` accepts are white.
    void draw(const View& view, const std::function<bool(std::uint64_t)>& flashes = {}) const;

private:
    std::vector<scree::AgentKindId> kinds_;
    std::vector<AgentLook> looks_;
};

} // namespace demo
