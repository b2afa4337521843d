#include "play/enemies.hpp"

#include <scenes/cave.hpp>

#include <cmath>
#include <numbers>

namespace demo {
namespace {

struct Breed {
    float speed;
    std::uint8_t lives;
    Color color;
    std::array<std::string_view, 8> rows; ///< b is its body, s its shade and e an eye.
};

constexpr std::array<Breed, 3> breeds{{
    {70,
     1,
     rgb(0xB070E0),
     {"........", "b.b..b.b", "bbbbbbbb", "bbebbebb", "sbbbbbbs", "s.sbbs.s", "...ss...",
      "........"}},
    {45,
     2,
     palette::moss,
     {"........", "..bbbb..", ".bbbbbb.", "bbebbebb", "bbebbebb", "bbbbbbbb", ".ssssss.",
      "........"}},
    {55,
     3,
     palette::mist,
     {".bbbbbb.", "bbbbbbbb", "beebbeeb", "beebbeeb", "bbbbbbbb", ".bbssbb.", ".bsbbsb.",
      "........"}},
}};

constexpr float clearing = 260; // Nobody appears nearer to the player.
constexpr float touch_range = 14;

// An enemy keeps most of its last motion, pushes included, and adds only a little of its own will.
// So those in front hold back the rest, where a crowd at full speed would be squeezed together.
constexpr float inertia = 0.9F;
constexpr float most_push = 2;
constexpr float most_motion = 6;

} // namespace

Enemies::Enemies(scree::World& world, Vec2 player, std::size_t count, std::uint64_t seed)
    : random_(seed), enemies_(count), bodies_(count), places_(count), motions_(count) {
    scatter(world, player);
}

void Enemies::scatter(scree::World& world, Vec2 player) {
    for (std::size_t index = 0; index < count(); ++index) {
        spawn(world, index, player, 0);
    }
}

void Enemies::spawn(scree::World& world, std::size_t index, Vec2 player, float near_share) {
    constexpr float area_each = 400;
    const float radius = 2 * clearing + std::sqrt(static_cast<float>(count()) * area_each /
                                                  std::numbers::pi_v<float>);
    const float nearest = std::max(clearing, near_share * radius);
    const Box map = scenes::map_box(world.tiles());
    scree::BodyDef def{.layers = enemy_layer,
                       .collides_with = 0,
                       .user_data = index,
                       .footing = scree::Footing::none};
    do {
        const float angle = random_.uniform(0, 2 * std::numbers::pi_v<float>);
        const float distance = std::sqrt(random_.uniform(nearest * nearest, radius * radius));
        def.box = box_around(player + Vec2{std::cos(angle), std::sin(angle)} * distance, size);
    } while (!scree::overlaps(def.box, map) || !world.is_free(def.box, {.layers = 0}));

    if (!world.set_body(bodies_[index], def)) {
        bodies_[index] = world.add_body(def);
    }
    const auto breed = static_cast<std::uint8_t>(random_.next() % breeds.size());
    enemies_[index] = {.previous = def.box.position, .breed = breed, .lives = breeds[breed].lives};
    places_[index] = {def.box.position};
}

int Enemies::move(scree::World& world, Vec2 player) {
    const Vec2 goal = player - size / 2;
    int touching = 0;
    for (std::size_t index = 0; index < count(); ++index) {
        Enemy& enemy = enemies_[index];
        const Vec2 place = places_[index].position;
        const Vec2 way = goal - place;
        const float distance = std::max(std::sqrt(way.x * way.x + way.y * way.y), 1.0F);
        touching += distance < touch_range ? 1 : 0;

        const Vec2 will = way * (breeds[enemy.breed].speed * scenes::dt / distance);
        const Vec2 motion = (place - enemy.previous) * inertia + will * (1 - inertia) +
                            std::exchange(enemy.knock_back, {}) * scenes::dt;
        motions_[index] = {std::clamp(motion.x, -most_motion, most_motion),
                           std::clamp(motion.y, -most_motion, most_motion)};
        enemy.previous = place;
        enemy.flash = static_cast<std::uint8_t>(std::max(enemy.flash - 1, 0));
    }
    // In this order, so that the places hold both moves.
    world.separate_bodies(enemy_layer, most_push);
    world.move_bodies(bodies_, motions_, places_);
    return touching;
}

std::optional<Vec2> Enemies::wound(scree::World& world, scree::BodyId body, Vec2 knock_back,
                                   Vec2 player) {
    const std::optional<scree::BodyDef> def = world.body(body);
    if (!def) {
        return std::nullopt;
    }
    const auto index = static_cast<std::size_t>(def->user_data);
    Enemy& enemy = enemies_[index];
    enemy.knock_back += knock_back;
    enemy.flash = 5;
    if (--enemy.lives > 0) {
        return std::nullopt;
    }
    // A new body, so that this step's other hits on the old one are stale.
    world.remove(body);
    spawn(world, index, player, 0.8F);
    return def->box.center();
}

void Enemies::draw(const View& view) const {
    const auto side =
        static_cast<std::size_t>(std::max(std::round(size.x * view.camera.zoom), 1.0F));
    std::array<Image, 2 * breeds.size()> pictures;
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        const Breed& breed = breeds[index / 2];
        const Color body = index % 2 == 0 ? breed.color : palette::paper;
        const std::array<std::pair<char, Color>, 3> inks{
            {{'b', body}, {'s', mix(body, palette::ink, 0.45F)}, {'e', palette::ink}}};
        pictures[index] = side < 6 ? Image{{side, side}, std::vector(side * side, body)}
                                   : sprite(breed.rows, inks, side);
    }

    const Box sight = view.camera.area();
    for (std::size_t index = 0; index < count(); ++index) {
        const Enemy& enemy = enemies_[index];
        const Vec2 corner =
            enemy.previous + (places_[index].position - enemy.previous) * view.alpha;
        const Vec2 within = corner - sight.position;
        if (within.x >= 0 && within.y >= 0 && within.x < sight.size.x && within.y < sight.size.y) {
            view.canvas.stamp(pictures[2U * enemy.breed + (enemy.flash > 0 ? 1 : 0)],
                              view.camera.to_screen(corner));
        }
    }
}

} // namespace demo
