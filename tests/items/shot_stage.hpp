#pragma once

#include "support/stage.hpp"

#include <cstddef>

namespace scree::test {

class ShotStage : public Stage {
protected:
    std::size_t hits_in(float seconds) {
        std::size_t count = 0;
        play(seconds, [&] { count += world().item_hits().size(); });
        return count;
    }
};

} // namespace scree::test
