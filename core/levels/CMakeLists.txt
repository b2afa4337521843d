add_library(scree_levels
    src/cell_data.cpp
    src/conventions.cpp
    src/csv.cpp
    src/json.cpp
    src/ldtk.cpp
    src/load.cpp
    src/load_level.cpp
    src/outline.cpp
    src/text.cpp
    src/text_grid.cpp
    src/tiled_map.cpp
    src/tiled_objects.cpp
    src/tiled_tilesets.cpp
    src/tmx.cpp)
scree_publish_library(scree_levels levels)
target_link_libraries(scree_levels
    PUBLIC scree::scree
    PRIVATE pugixml::pugixml ZLIB::ZLIB scree::zstd
            $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
