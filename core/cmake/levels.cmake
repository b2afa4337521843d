# Finds the dependencies of scree::levels, or says which are missing.

include("${CMAKE_CURRENT_LIST_DIR}/levels-dependencies.cmake")
find_package(nlohmann_json CONFIG QUIET)
if(NOT TARGET nlohmann_json::nlohmann_json)
    list(APPEND SCREE_LEVELS_MISSING nlohmann-json)
endif()
if(SCREE_LEVELS_MISSING)
    list(JOIN SCREE_LEVELS_MISSING ", " missing)
    message(FATAL_ERROR "scree::levels needs these, which were not found: ${missing}. "
                        "Install them, or set SCREE_BUILD_LEVELS=OFF.")
endif()
