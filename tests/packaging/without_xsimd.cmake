# With the download switched off, a missing xsimd is a clear error.

include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

expect_failure("scree needs xsimd 8.1 or later"
    ${CMAKE_COMMAND} -S "${SOURCE}" -B refused -DSCREE_BUILD_TESTS=OFF
    -DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON -DSCREE_FETCH_XSIMD=OFF)
