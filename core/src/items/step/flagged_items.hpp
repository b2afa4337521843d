#pragma once

#include "items/step/general_path.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace scree::detail {

/// What the kernels need to step one kind, with one gait, through one substep.
struct KindJob {
    const Kind* own_kind; ///< As the game made it.
    Kind kind;            ///< In the gait's medium.
    Gait gait;
    FlightJob flight;
    ContactJob contact;
    ContactRules slide_rules; ///< On the gait's surface.
    ProximityMask::Circles circles;
    Targets targets;
};

/// An item that must leave its page.
struct Transition {
    const Magnet* magnet;
    Point center;
    Gait gait;         ///< If it stays awake and free,
    FloorRun run;      ///< and if it slides.
    std::uint32_t bin; ///< If it sleeps.
    std::uint32_t slot;
    Outcome outcome;
};

/// Gathers the items that a page's kernel flags, from several pages of one job, and plays their
/// substeps: in the contact kernel, and what that leaves on the general path. Short loops over the
/// batch let its cache misses overlap.
class FlaggedItems {
public:
    FlaggedItems(ItemStore& store, const FlightScene& scene, std::vector<Transition>& transitions,
                 HitLog::List& hits)
        : store_(&store), scene_(&scene), transitions_(&transitions), hits_(&hits) {}

    /// Comes before a page of that kind is moved.
    void begin(const KindJob& job) {
        if (&job != job_) {
            flush();
            job_ = &job;
        }
    }

    /// With the item as it was before this substep.
    void add(FlightPage& page, std::uint32_t lane, Point corner, Vec2 velocity) {
        if (count_ == capacity) {
            flush();
        }
        prefetch(&page.labels->ids[lane]);
        lanes_.x[count_] = corner.x;
        lanes_.y[count_] = corner.y;
        lanes_.vx[count_] = velocity.x;
        lanes_.vy[count_] = velocity.y;
        origins_[count_++] = {&page,  corner, lane, job_->gait.medium, Outcome::flew_freely,
                              nullptr};
    }

    void flush();

private:
    static constexpr std::size_t capacity = 64;

    struct Origin {
        FlightPage* page;
        Point corner;
        std::uint32_t lane;
        MaterialIndex medium; ///< In which it ends.
        Outcome outcome;
        const Magnet* magnet;
    };

    void play();
    void write_back(const Origin& origin, Point corner, Vec2 velocity);

    ItemStore* store_;
    const FlightScene* scene_;
    std::vector<Transition>* transitions_;
    HitLog::List* hits_;
    const KindJob* job_ = nullptr;
    std::size_t count_ = 0;
    std::array<Origin, capacity> origins_;
    FlightLanes lanes_;
};

} // namespace scree::detail
