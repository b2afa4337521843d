# Finds the dependencies of scree::levels, or says which are missing.

include("${CMAKE_CURRENT_LIST_DIR}/levels-dependencies.cmake")
find_package(nlohmann_json CONFIG QUIET)
if(NOT TARGET nlohmann_json::nlohmann_json)
    list(APPEND SCREE_LEVELS_MISSING nlohmann-json)
endif()

# scree_find_headers(<package> <header>) adds the folder of a header-only package to
# SCREE_LEVELS_INCLUDE_DIRS. Their package files and targets differ between versions.
macro(scree_find_headers package header)
    find_path(SCREE_${package}_INCLUDE_DIR ${header} PATH_SUFFIXES utf8cpp)
    if(SCREE_${package}_INCLUDE_DIR)
        list(APPEND SCREE_LEVELS_INCLUDE_DIRS "${SCREE_${package}_INCLUDE_DIR}")
    else()
        list(APPEND SCREE_LEVELS_MISSING ${package})
    endif()
endmacro()
scree_find_headers(Boost boost/tokenizer.hpp)
scree_find_headers(fast_float fast_float/fast_float.h)
scree_find_headers(utfcpp utf8.h)

if(SCREE_LEVELS_MISSING)
    list(JOIN SCREE_LEVELS_MISSING ", " missing)
    message(FATAL_ERROR "scree::levels needs these, which were not found: ${missing}. "
                        "Install them, or set SCREE_BUILD_LEVELS=OFF.")
endif()
