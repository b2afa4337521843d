# Finds what scree::levels links: pugixml::pugixml, ZLIB::ZLIB and scree::zstd. It serves the
# build and the installed package, and lists what it lacks in SCREE_LEVELS_MISSING.

find_package(pugixml CONFIG QUIET)
find_package(ZLIB QUIET)

# zstd's target has had three names, and some systems ship no package file for it.
if(NOT TARGET scree::zstd)
    find_package(zstd CONFIG QUIET)
    foreach(scree_target zstd::libzstd zstd::libzstd_shared zstd::libzstd_static)
        if(TARGET ${scree_target})
            add_library(scree::zstd INTERFACE IMPORTED)
            target_link_libraries(scree::zstd INTERFACE ${scree_target})
            break()
        endif()
    endforeach()
endif()
if(NOT TARGET scree::zstd)
    find_library(SCREE_ZSTD_LIBRARY zstd)
    find_path(SCREE_ZSTD_INCLUDE_DIR zstd.h)
    if(SCREE_ZSTD_LIBRARY AND SCREE_ZSTD_INCLUDE_DIR)
        add_library(scree::zstd INTERFACE IMPORTED)
        target_link_libraries(scree::zstd INTERFACE "${SCREE_ZSTD_LIBRARY}")
        target_include_directories(scree::zstd INTERFACE "${SCREE_ZSTD_INCLUDE_DIR}")
    endif()
endif()

set(SCREE_LEVELS_MISSING "")
foreach(scree_target pugixml::pugixml ZLIB::ZLIB scree::zstd)
    if(NOT TARGET ${scree_target})
        string(REGEX REPLACE ".*::" "" scree_package ${scree_target})
        list(APPEND SCREE_LEVELS_MISSING ${scree_package})
    endif()
endforeach()
