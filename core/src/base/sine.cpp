#include "base/sine.hpp"

#include <cmath>
#include <numbers>

namespace scree::detail {

// By the Taylor series. The remainder is exact and at most pi, so 15 terms fill a double.
double sine(double angle) {
    const double x = std::remainder(angle, 2 * std::numbers::pi);
    double sum = 1;
    for (int odd = 29; odd > 1; odd -= 2) {
        sum = 1 - sum * x * x / (odd * (odd - 1));
    }
    return x * sum;
}

} // namespace scree::detail
