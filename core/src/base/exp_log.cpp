#include "base/exp_log.hpp"

#include <cmath>
#include <numbers>

namespace scree::detail {

Decay decay_by(double exponent) {
    if (exponent > 64) { // What is left is under 10^-27.
        return {0, 1 / exponent};
    }
    // Halved until a short series is accurate, and then squared back.
    int halvings = 0;
    double small = exponent;
    for (; small > 0.125; small /= 2) {
        ++halvings;
    }
    // The Taylor series of (1 - exp(-x)) / x.
    double mean = 1;
    for (int term = 9; term > 1; --term) {
        mean = 1 - small * (1.0 / term) * mean;
    }
    double at_end = 1 - small * mean;
    for (; halvings > 0; --halvings) {
        mean *= (1 + at_end) / 2;
        at_end *= at_end;
    }
    return {at_end, mean};
}

// By the series for artanh. The ratio is under a third, so 18 terms fill a double.
double logarithm(double value) {
    int exponent = 0;
    const double mantissa = std::frexp(value, &exponent) * 2;
    const double ratio = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int odd = 35; odd > 0; odd -= 2) {
        sum = sum * ratio * ratio + 1.0 / odd;
    }
    return 2 * ratio * sum + (exponent - 1) * std::numbers::ln2;
}

} // namespace scree::detail
