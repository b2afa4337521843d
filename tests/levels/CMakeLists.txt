scree_add_test(levels_test
    SOURCES guesses_test.cpp layer_choice_test.cpp ldtk_test.cpp memory_test.cpp outlines_test.cpp
            plain_test.cpp real_levels_test.cpp tiled_cells_test.cpp tiled_objects_test.cpp
            tiled_project_test.cpp tiled_shapes_test.cpp
    LIBRARIES scree::levels ZLIB::ZLIB scree::zstd)
target_compile_definitions(levels_test PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

scree_add_fuzzer(scree-levels-fuzz SOURCES levels_fuzz.cpp LIBRARIES scree::levels
                 CORPUS "${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
