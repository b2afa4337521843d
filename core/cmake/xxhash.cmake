# Sets SCREE_XXHASH_DIR, a folder with only xxhash.h in it. The header is used inline, so nothing is
# linked. It is copied there because a cross compiler must not see the rest of /usr/include.

find_file(SCREE_XXHASH_HEADER xxhash.h DOC "xxHash's header")
set(header "${SCREE_XXHASH_HEADER}")
set(version 0)
if(header)
    file(STRINGS "${header}" lines REGEX "^#define XXH_VERSION_M(AJ|IN)OR ")
    string(REGEX MATCHALL "[0-9]+" numbers "${lines}")
    list(JOIN numbers . version)
endif()

# XXH3's values are final from 0.8 on.
if(version VERSION_GREATER_EQUAL 0.8)
    message(STATUS "scree: found xxHash ${version}")
elseif(SCREE_FETCH_XXHASH)
    include(FetchContent)
    FetchContent_Declare(scree_xxhash
        GIT_REPOSITORY https://github.com/Cyan4973/xxHash.git
        GIT_TAG bbb27a5efb85b92a0486cf361a8635715a53f6ba # 0.8.2
        SOURCE_SUBDIR doc) # A folder with no CMakeLists.txt.
    message(STATUS "scree: xxHash 0.8 or later was not found; fetching it")
    FetchContent_MakeAvailable(scree_xxhash)
    set(header "${scree_xxhash_SOURCE_DIR}/xxhash.h")
else()
    message(FATAL_ERROR "scree needs xxHash 0.8 or later. Install it (libxxhash-dev on Debian), "
                        "or let scree download it with -DSCREE_FETCH_XXHASH=ON.")
endif()

set(SCREE_XXHASH_DIR "${CMAKE_CURRENT_BINARY_DIR}/xxhash")
configure_file("${header}" "${SCREE_XXHASH_DIR}/xxhash.h" COPYONLY)
