#pragma once

#include "harness/suite.hpp"

#include <optional>
#include <string>
#include <vector>

namespace bench {

enum class Figure {
    speed,     ///< The baseline's time over the subject's.
    cost,      ///< The subject's time over the baseline's.
    cost_each, ///< The same, for each item or actor.
    time,
    bytes,
};

/// What a row's subject is compared with.
struct Baseline {
    std::string label;
    Key key;
};

struct Row {
    std::string what;
    Key subject;
    Figure figure;
    std::optional<Baseline> baseline{}; ///< None for a time or a size.
    std::optional<double> target{};     ///< The least for a speed, and otherwise the most.
};

/// The rows that have a target: whole games and frames first.
[[nodiscard]] std::vector<Row> headline_rows();

/// The costs that must not explode. These have targets too.
[[nodiscard]] std::vector<Row> explosion_rows();

/// Every row that the table can have, in order: those, and then the rest.
[[nodiscard]] std::vector<Row> table_rows();

} // namespace bench
