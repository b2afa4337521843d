// Passes a NaN. With exceptions it must get an Error; without, the core must print and abort.

#include <scree/scree.hpp>

#include <limits>

namespace {

void add_item_at_nan() {
    scree::World world(scree::TileMap({{0, 0}, 4, 4}, {16, 16}));
    world.add_item({.center = {std::numeric_limits<float>::quiet_NaN(), 0}});
}

} // namespace

int main() {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        add_item_at_nan();
    } catch (const scree::Error&) {
        return 0;
    }
#else
    add_item_at_nan();
#endif
    return 1;
}
