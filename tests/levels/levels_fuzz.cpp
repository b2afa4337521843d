// Any bytes give a usable level or an Error. What follows a form feed becomes the file "other",
// which the first part can name as its tileset, template or level.

#include "scratch.hpp"

#include <scree/levels.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace {

void check(const scree::Level& level) {
    for (const scree::BodyDef& body : level.boxes) {
        const scree::Box box = body.box;
        if (!std::isfinite(box.position.x + box.position.y + box.size.x + box.size.y) ||
            box.size.x <= 0 || box.size.y <= 0) {
            std::abort();
        }
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static Scratch scratch;
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    const std::string_view first = bytes.substr(0, bytes.find('\f'));
    scratch.write("other", bytes.substr(first.size()));

    scree::LevelOptions options;
    if (size % 4 == 1) {
        options.layer = "#1,#2";
        options.tile_size = scree::Vec2{1, 2};
    } else if (size % 4 == 2) {
        options.classify = [](const scree::SourceTile& source) {
            return source.tile.with_tag(static_cast<std::uint8_t>(source.id));
        };
    }
    try {
        check(scree::load_level(scratch.write("level", first), options));
    } catch (const scree::Error& error) {
        if (std::string_view(error.what()).find("scree-levels-") == std::string_view::npos) {
            std::abort(); // Every error names its file.
        }
    }
    return 0;
}
