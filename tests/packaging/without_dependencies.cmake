# With the download switched off, a missing dependency of the core is a clear error.

include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

expect_failure("scree needs xsimd 8.1 or later"
    ${CMAKE_COMMAND} -S "${SOURCE}" -B refused -DSCREE_BUILD_TESTS=OFF
    -DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON -DSCREE_FETCH_XSIMD=OFF)

file(WRITE "${WORK}/xxhash.h" "#define XXH_VERSION_MAJOR 0\n#define XXH_VERSION_MINOR 7\n")
expect_failure("scree needs xxHash 0.8 or later"
    ${CMAKE_COMMAND} -S "${SOURCE}" -B too_old -DSCREE_BUILD_TESTS=OFF
    "-DSCREE_XXHASH_HEADER=${WORK}/xxhash.h" -DSCREE_FETCH_XXHASH=OFF)
