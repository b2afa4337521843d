# The pkg-config files. They find the install from their own place, so it can be moved.

function(scree_install_pc pc_name pc_library pc_description pc_requires pc_cflags pc_libs)
    set(prefix "${CMAKE_INSTALL_PREFIX}")
    file(RELATIVE_PATH pc_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${prefix}")
    file(RELATIVE_PATH pc_libdir "${prefix}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    file(RELATIVE_PATH pc_includedir "${prefix}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/library.pc.in" ${pc_name}.pc @ONLY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${pc_name}.pc"
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

if(BUILD_SHARED_LIBS)
    set(core_cflags -DSCREE_SHARED)
    set(core_libs "")
    set(levels_requires scree)
else()
    # A C compiler does not link the C++ runtime by itself.
    set(core_cflags "")
    set(core_libs ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(FILTER core_libs INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+.*|m)$")
    list(TRANSFORM core_libs PREPEND -l)
    if(NOT MSVC)
        list(APPEND core_libs -pthread)
    endif()
    list(JOIN core_libs " " core_libs)
    set(levels_requires "scree pugixml zlib libzstd")
endif()

scree_install_pc(scree scree "${PROJECT_DESCRIPTION}" "" "${core_cflags}" "${core_libs}")
if(SCREE_BUILD_LEVELS)
    scree_install_pc(scree-levels scree_levels "Level loaders for scree" "${levels_requires}" "" "")
endif()
