#pragma once

#include "base/mutex.hpp"
#include "bodies/body_store.hpp"
#include "collision/nearest.hpp"

#include <scree/agents.hpp>

#include <cstddef>
#include <vector>

namespace scree::detail {

/// World::read_bodies and World::find_bodies, for checked input. Any thread may call them.
class BodyReader {
public:
    explicit BodyReader(const BodyStore& bodies) : bodies_(&bodies) {}

    [[nodiscard]] std::size_t read(Box area, const BodyColumns& columns, float alpha,
                                   const Filter& filter) const;
    [[nodiscard]] std::size_t find(Reach reach, const BodyColumns& columns,
                                   const Filter& filter) const;

private:
    const BodyStore* bodies_;
    /// A long search borrows this, so that it allocates only beside another, or the first time.
    mutable std::vector<FoundBody> spare_;
    mutable Mutex borrowing_;
};

} // namespace scree::detail
