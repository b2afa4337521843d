#include "kernels/lanes/scalar_lanes.hpp"
#include "kernels/table.hpp"

const scree::detail::Kernels* scree::detail::scalar_kernels() {
    return &kernel_table<ScalarLanes>;
}
