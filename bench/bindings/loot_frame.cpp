// Usage: loot_frame SAVE_FILE
// Writes the `loot` scene of 100,000 items there, for the other languages, and times it as they do.

#include <scenes/scene.hpp>

#include <chrono>
#include <cstdio>
#include <fstream>

namespace {

constexpr std::size_t items = 100'000;
constexpr int frames = 180;
constexpr int samples = 7;

double seconds_a_frame(std::span<const std::byte> save) {
    scree::World world(scree::TileMap({{0, 0}, 1, 1}, {16, 16}));
    world.restore(save);
    std::vector<scree::Vec2> centers(items);
    std::vector<scree::ItemKindId> kinds(items);
    const auto frame = [&] {
        world.step(scenes::dt);
        world.read_items(world.extent(), {.centers = centers, .kinds = kinds});
    };
    frame();
    const auto start = std::chrono::steady_clock::now();
    for (int count = 0; count < frames; ++count) {
        frame();
    }
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / frames;
}

} // namespace

int main(int argc, char** argv) {
    std::vector<std::byte> save;
    scenes::Scene({.type = scenes::SceneType::loot, .count = items}).world().save(save);
    if (argc != 2 || !std::ofstream(argv[1], std::ios::binary)
                          .write(reinterpret_cast<const char*>(save.data()), std::ssize(save))) {
        (void)std::fputs("Usage: loot_frame SAVE_FILE, which it must be able to write\n", stderr);
        return 2;
    }
    for (int sample = 0; sample < samples; ++sample) {
        std::printf("C++ scree\t%g\n", seconds_a_frame(save));
    }
}
