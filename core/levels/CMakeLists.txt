add_library(scree_levels
    src/cell_data.cpp
    src/conventions.cpp
    src/csv.cpp
    src/disk.cpp
    src/encoding.cpp
    src/json.cpp
    src/layer.cpp
    src/layer_choice.cpp
    src/ldtk.cpp
    src/ldtk_layer.cpp
    src/ldtk_level.cpp
    src/load.cpp
    src/load_level.cpp
    src/node.cpp
    src/outline.cpp
    src/painter.cpp
    src/text.cpp
    src/text_grid.cpp
    src/tiled_map.cpp
    src/tiled_object.cpp
    src/tiled_object_layer.cpp
    src/tiled_project.cpp
    src/tiled_properties.cpp
    src/tiled_tile_layer.cpp
    src/tiled_tiles.cpp
    src/tiled_tilesets.cpp
    src/tmx.cpp
    src/tracing.cpp
    ../bindings/c/levels.cpp)
scree_publish_library(scree_levels levels)
target_link_libraries(scree_levels
    PUBLIC scree::scree
    PRIVATE pugixml::pugixml ZLIB::ZLIB scree::zstd
            $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(scree_levels SYSTEM PRIVATE ${SCREE_LEVELS_INCLUDE_DIRS})
scree_build_as_one_unit(scree_levels)
# The C API shares the core's checks and conversions, whose names stay out of the loaders.
set_source_files_properties(../bindings/c/levels.cpp PROPERTIES
    INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/core/src;${CMAKE_CURRENT_SOURCE_DIR}/src"
    SKIP_UNITY_BUILD_INCLUSION ON)
