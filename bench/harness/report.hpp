#pragma once

#include "harness/suite.hpp"

#include <iosfwd>
#include <vector>

namespace bench {

/// A Markdown table of the times and their ratios, for the benchmarks that ran.
void write_table(std::ostream& out, const Suite& suite);

/// What each ingredient costs each kind of mover, as a Markdown table for each instruction set.
void write_matrices(std::ostream& out, const Suite& suite);

/// The benchmarks of the widest instruction set's matrix.
[[nodiscard]] std::vector<Key> matrix_keys();

/// Those, and the benchmarks that the table shows.
[[nodiscard]] std::vector<Key> table_keys();

/// An SVG chart of the cost of an item in `rain` against their count. Throws if no `rain` ran.
void write_chart(std::ostream& out, const Suite& suite);

} // namespace bench
