#pragma once

// These give the same bits everywhere, which the standard library does not promise.

namespace scree::detail {

/// What share of a speed survives a time at a rate of decay, and its mean over that time.
struct Decay {
    double at_end;
    double mean;
};

/// For exp(-exponent).
[[nodiscard]] Decay decay_by(double exponent);

/// The natural logarithm of a positive number.
[[nodiscard]] double logarithm(double value);

} // namespace scree::detail
