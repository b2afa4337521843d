#pragma once

#include "byte_dice.hpp"
#include "memory/heap.hpp"

#include <scree/scree.h>
#include <scree/scree.hpp>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace scree::test {

/// A world in C and its twin in C++, which must answer each call alike. The dice decide when C gets
/// a null pointer or runs out of memory.
class TwinWorlds : protected ByteDice {
public:
    explicit TwinWorlds(std::span<const std::uint8_t> bytes) : ByteDice(bytes) {
        scree_tile_map_from_text(text, {16, 16}, &map_);
        scree_world_create(map_, nullptr, &world_);
        scree_snapshot_create(&snapshot_);
    }
    ~TwinWorlds() {
        scree_world_destroy(world_);
        scree_tile_map_destroy(map_);
        scree_snapshot_destroy(snapshot_);
    }
    TwinWorlds(const TwinWorlds&) = delete;
    TwinWorlds& operator=(const TwinWorlds&) = delete;

protected:
    enum class Atomic { yes, no };

    template <class Pointee> Pointee* or_null(Pointee* pointer) {
        const bool is_null = below(64) == 63;
        passed_null_ = passed_null_ || is_null;
        return is_null ? nullptr : pointer;
    }
    scree_world* world() { return or_null(world_); }

    static void expect(bool holds, const std::string& what) {
        if (!holds) {
            (void)std::fprintf(stderr, "%s (C's last error: %s)\n", what.c_str(),
                               scree_last_error());
            std::abort();
        }
    }

    /// `in_cpp` returns whether it found what it looked for, unless it returns nothing.
    template <class InC, class InCpp>
    void both(InC in_c, InCpp in_cpp, Atomic atomic = Atomic::yes) {
        passed_null_ = false;
        scree_status status = 0;
        {
            const heap::Shortage shortage(below(8) == 7 ? below(4) : 1U << 30U);
            status = in_c();
        }
        ++statuses_[status];
        if (passed_null_) {
            expect(status == SCREE_BAD_INPUT || status == SCREE_OUT_OF_MEMORY, "a null was taken");
        } else if (status != SCREE_OUT_OF_MEMORY) {
            follow(status, in_cpp);
        } else if (atomic == Atomic::no) {
            twin_.restore(std::as_bytes(std::span<const std::uint8_t>(saved())));
        }
        std::uint64_t hash = 0;
        scree_world_state_hash(world_, &hash);
        expect(hash == twin_.state_hash(), "the worlds differ");
    }

    /// The array is of its very size, so that a sanitizer sees a write past its end.
    template <class Element, class InC, class InCpp> void both_list(InC in_c, InCpp count_in_cpp) {
        std::vector<Element> array(1 + below(3));
        std::size_t count = 0;
        scree_status status = 0;
        both([&] { return status = in_c(or_null(array.data()), array.size(), or_null(&count)); },
             [&] {
                 expect(count_in_cpp() == count, "the counts differ");
                 expect((status == SCREE_SHORT_ARRAY) == (count > array.size()),
                        "the array's size");
             });
    }

    std::vector<std::uint8_t> saved() {
        std::size_t size = 0;
        scree_world_save(world_, nullptr, 0, &size);
        std::vector<std::uint8_t> bytes(size);
        scree_world_save(world_, bytes.data(), size, &size);
        return bytes;
    }

    std::map<std::int32_t, int> statuses_;
    scree_tile_map* map_ = nullptr;
    scree_world* world_ = nullptr;
    scree_snapshot* snapshot_ = nullptr;
    World twin_{TileMap::from_text(text, {16, 16})};
    Snapshot twin_snapshot_;

private:
    static constexpr const char* text = R"(........ ..==.... #..../\# ########)";

    template <class InCpp> void follow(scree_status status, InCpp in_cpp) {
        try {
            bool found = true;
            if constexpr (std::is_void_v<decltype(in_cpp())>) {
                in_cpp();
            } else {
                found = static_cast<bool>(in_cpp());
            }
            expect(found ? status == SCREE_OK || status == SCREE_SHORT_ARRAY : status == SCREE_NONE,
                   "C returned " + std::to_string(status));
        } catch (const Error& error) {
            expect(status == SCREE_BAD_INPUT && std::string(error.what()) == scree_last_error(),
                   std::string("C++ says ") + error.what());
        }
    }

    bool passed_null_ = false;
};

} // namespace scree::test
