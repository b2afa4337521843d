#include <scree/scree.hpp>
#ifdef WITH_LEVELS
#include <scree/levels.hpp>

#include <fstream>
#endif

#include <cstdio>

namespace {

scree::TileMap make_map() {
    const char* const text = "....\n....\n####\n";
#ifdef WITH_LEVELS
    std::ofstream("level.txt") << text;
    return scree::load_level("level.txt").tiles;
#else
    return scree::TileMap::from_text(text, {16, 16});
#endif
}

bool lands_an_item(scree::Isa isa) {
    scree::World world(make_map(), {.isa = isa, .threads = 2});
    const scree::ItemId item = world.add_item({.center = {24, 8}});
    world.step(1);
    return world.item(item)->center == scree::Vec2{24, 30};
}

// The exception has to cross the library's boundary with its type.
bool catches_an_error() {
    try {
        scree::World(make_map()).step(-1);
    } catch (const scree::Error&) {
        return true;
    }
    return false;
}

} // namespace

int main() {
    if (!lands_an_item(scree::supported_isas().back()) || !catches_an_error()) {
        std::puts("scree linked, but does not work");
        return 1;
    }
}
