// A game is saved to a stream, and loaded into a new world.

#include <scree/scree.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <istream>
#include <iterator>
#include <ostream>
#include <span>
#include <sstream>
#include <string>
#include <vector>

namespace {

// Open a file with std::ios::binary.
void save_game(std::ostream& file, const scree::World& world, scree::BodyId player) {
    std::vector<std::byte> bytes;
    world.save(bytes);
    file << player.bits() << ';';
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

scree::BodyId load_game(std::istream& file, scree::World& world) {
    std::uint64_t player = 0;
    (file >> player).ignore();
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    world.restore(std::as_bytes(std::span(bytes)));
    return scree::BodyId::from_bits(player);
}

} // namespace

int main() {
    scree::World world(scree::TileMap::from_text("... ###", {16, 16}));
    const scree::BodyId player = world.add_body({.box = {{2, 2}, {12, 14}}});
    world.add_item({.center = {40, 4}});
    std::stringstream file;
    save_game(file, world, player);

    scree::World loaded(scree::TileMap::from_text(".", {16, 16}));
    const scree::BodyId same_player = load_game(file, loaded);
    const bool is_same = loaded.state_hash() == world.state_hash() && same_player == player;
    std::puts(is_same ? "the loaded game is the saved one" : "the games differ");
    return is_same ? 0 : 1;
}
