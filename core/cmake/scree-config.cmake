# find_package(scree) gives scree::scree, and scree::levels where it is installed and can be linked.
# find_package(scree COMPONENTS levels) insists on scree::levels.

# A program in C links the library's C++ runtime only if CMake knows that language.
if(NOT CMAKE_CXX_COMPILER_LOADED)
    enable_language(CXX)
endif()

include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/scree-targets.cmake")

set(scree_levels_FOUND FALSE)
set(scree_levels_problem "it was built with SCREE_BUILD_LEVELS off")
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/levels-targets.cmake")
    # A shared scree::levels has linked its dependencies already.
    set(SCREE_LEVELS_MISSING "")
    get_target_property(scree_library_type scree::scree TYPE)
    if(scree_library_type STREQUAL "STATIC_LIBRARY")
        include("${CMAKE_CURRENT_LIST_DIR}/levels-dependencies.cmake")
    endif()
    if(SCREE_LEVELS_MISSING)
        list(JOIN SCREE_LEVELS_MISSING ", " scree_levels_problem)
        string(PREPEND scree_levels_problem "these were not found: ")
    else()
        include("${CMAKE_CURRENT_LIST_DIR}/levels-targets.cmake")
        set(scree_levels_FOUND TRUE)
    endif()
endif()

foreach(scree_component IN LISTS scree_FIND_COMPONENTS)
    if(scree_FIND_REQUIRED_${scree_component} AND NOT scree_${scree_component}_FOUND)
        set(scree_FOUND FALSE)
        if(scree_component STREQUAL "levels")
            set(scree_NOT_FOUND_MESSAGE "scree::levels is not available: ${scree_levels_problem}")
        else()
            set(scree_NOT_FOUND_MESSAGE "scree has no component ${scree_component}, only levels")
        endif()
    endif()
endforeach()
