#include <scenes/random.hpp>

namespace scenes {

float Random::uniform(float low, float high) {
    const float share = static_cast<float>(next() >> 8U) * 0x1p-24F;
    return low + (high - low) * share;
}

} // namespace scenes
