#pragma once

#include "support/checks.hpp"

#include <map>

namespace scree::test {

/// Makes random calls of every kind on a world, and keeps a ledger of its items. A copy makes the
/// same calls from then on, so that two worlds can be compared.
class RandomGame {
public:
    /// Runs one call that changes the world. False if the call failed.
    using Caller = std::function<bool(const std::function<void()>& call, bool is_step)>;

    struct Entry {
        ItemKindId kind;
        std::uint64_t user_data = 0;
    };

    /// Past `most_items` it removes some. With `bad_odds`, one number in that many is an extreme.
    explicit RandomGame(std::uint64_t seed, std::size_t most_items = 300, int bad_odds = 0)
        : random_(seed), most_items_(most_items), bad_odds_(bad_odds) {}

    /// Rubble on an open-topped map, with tiles and gravity that depend on the seed.
    World make_world(std::optional<Isa> isa = {}, int threads = 1);
    void set_caller(Caller caller) { caller_ = std::move(caller); }

    /// For an oracle that knows nothing of materials, or of a map that scrolls.
    void keep_terrain_plain() { is_plain_ = true; }

    void add_items(World& world, std::size_t count);

    /// Each takes one of a few places. Of a large number, most are thus never removed.
    void add_agents(World& world, std::size_t count);

    /// Any call, `step` among them.
    void act(World& world);

    /// Steps, and fails the test unless the events agree with the ledger.
    void step(World& world, float dt);

    /// A digest of all that the calls have returned.
    [[nodiscard]] std::uint64_t trace() const { return trace_; }
    [[nodiscard]] const std::map<ItemId, Entry>& ledger() const { return ledger_; }
    [[nodiscard]] const std::vector<BodyId>& bodies() const { return bodies_; }
    [[nodiscard]] const std::vector<BodyId>& agents() const { return agents_; }
    [[nodiscard]] ItemKindDef kind(ItemKindId id) const {
        return id ? kind_defs_.at(id) : ItemKindDef{};
    }
    [[nodiscard]] Vec2 gravity() const { return gravity_; }
    [[nodiscard]] int events_of(ItemEvent::Type type) const {
        return event_counts_.at(static_cast<std::size_t>(type));
    }

private:
    void edit_tiles(World& world);
    void change_world(World& world);
    void add_kind(World& world);
    void change_item(World& world);
    void change_magnet(World& world);
    void change_body(World& world);
    void move_body(World& world);
    void add_agent_kind(World& world);
    void change_agents(World& world);
    void change_goal(World& world);
    void query(const World& world);
    void read_bodies(const World& world, Box area, const Filter& filter);

    float spoil(float value);
    float length(std::initializer_list<float> tiles);
    Vec2 point();
    Vec2 vector(std::initializer_list<float> tiles);
    Box box();
    ItemDef item_def();
    AgentDef agent_def();
    bool call(const std::function<void()>& change, bool is_step = false);
    void note(std::uint64_t value);
    void note(Vec2 value);

    Random random_;
    std::size_t most_items_;
    int bad_odds_;
    bool is_plain_ = false;
    Caller caller_;
    Vec2 tile_;
    Vec2 gravity_;
    std::uint64_t trace_ = 0;
    std::uint64_t next_user_data_ = 0;
    std::array<int, 7> event_counts_{};
    std::map<ItemId, Entry> ledger_;
    std::map<ItemKindId, ItemKindDef> kind_defs_;

    // Places that are refilled at random, so some hold stale ids.
    std::vector<ItemId> items_ = std::vector<ItemId>(64);
    std::vector<MagnetId> magnets_ = std::vector<MagnetId>(14);
    std::vector<BodyId> bodies_ = std::vector<BodyId>(24);
    std::vector<ItemKindId> kinds_ = std::vector<ItemKindId>(1);
    std::vector<BodyId> agents_ = std::vector<BodyId>(24);
    std::vector<GoalId> goals_ = std::vector<GoalId>(2);
    std::vector<AgentKindId> agent_kinds_ = std::vector<AgentKindId>(1);
};

} // namespace scree::test
