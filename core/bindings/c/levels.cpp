// Part of scree::levels, which needs exceptions and reaches only what the core exports.

#include "arrays.hpp"
#include "definitions.hpp"
#include "file.hpp"
#include "limits.hpp"
#include "map_handle.hpp"

#include <scree/levels.h>
#include <scree/levels.hpp>

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>

using namespace scree;
using namespace scree::c;

namespace {

template <class List> std::uint32_t count_of(const List& list) {
    return static_cast<std::uint32_t>(list.size());
}

/// Owns what a scree_level points to. A deque's elements stay where they are.
class OwnedLevel : public scree_level {
public:
    explicit OwnedLevel(std::vector<std::string> wanted)
        : scree_level{}, wanted_(std::move(wanted)) {
        for (const std::string& path : wanted_) {
            wanted_list_.push_back(path.c_str());
        }
        wanted_files = wanted_list_.data();
        wanted_file_count = count_of(wanted_list_);
    }

    OwnedLevel(Level level, std::vector<SourceTile> sources)
        : scree_level{}, level_(std::move(level)), sources_(std::move(sources)) {
        for (const BodyDef& box : level_->boxes) {
            box_list_.push_back(&boxes_.emplace_back(to_c(box)));
        }
        for (const Marker& marker : level_->markers) {
            marker_list_.push_back(&markers_.emplace_back(view_of(marker)));
        }
        for (const std::string& warning : level_->warnings) {
            warning_list_.push_back(warning.c_str());
        }
        for (const SourceTile& source : sources_) {
            source_list_.push_back(&source_tiles_.emplace_back(view_of(source)));
        }
        tiles = handle_of(level_->tiles);
        boxes = box_list_.data();
        markers = marker_list_.data();
        warnings = warning_list_.data();
        source_tiles = source_list_.data();
        box_count = count_of(box_list_);
        marker_count = count_of(marker_list_);
        warning_count = count_of(warning_list_);
        source_tile_count = count_of(source_list_);
        world_position = to_c(level_->world_position);
    }

private:
    const scree_property* view_of(const Properties& properties) {
        std::vector<scree_property>& list = properties_.emplace_back();
        for (const auto& [name, value] : properties) {
            list.push_back({name.c_str(), value.c_str()});
        }
        return list.data();
    }

    scree_marker view_of(const Marker& marker) {
        return {.name = marker.name.c_str(),
                .class_name = marker.class_name.c_str(),
                .layer = marker.layer.c_str(),
                .id = marker.id.c_str(),
                .properties = view_of(marker.properties),
                .points = reinterpret_cast<const scree_vec2*>(marker.points.data()),
                .property_count = count_of(marker.properties),
                .point_count = count_of(marker.points),
                .box = to_c(marker.box)};
    }

    scree_source_tile view_of(const SourceTile& source) {
        return {.name = source.name.c_str(),
                .tileset = source.tileset.c_str(),
                .layer = source.layer.c_str(),
                .properties = view_of(source.properties),
                .property_count = count_of(source.properties),
                .id = source.id,
                .tile = to_c(source.tile),
                .flipped_diagonally = to_c(source.flipped_diagonally),
                .flipped_horizontally = to_c(source.flipped_horizontally),
                .flipped_vertically = to_c(source.flipped_vertically),
                .padding = {}};
    }

    std::optional<Level> level_;
    std::vector<std::string> wanted_;
    std::vector<SourceTile> sources_;
    std::deque<std::vector<scree_property>> properties_;
    std::deque<scree_body_def> boxes_;
    std::deque<scree_marker> markers_;
    std::deque<scree_source_tile> source_tiles_;
    std::vector<const scree_body_def*> box_list_;
    std::vector<const scree_marker*> marker_list_;
    std::vector<const char*> warning_list_;
    std::vector<const scree_source_tile*> source_list_;
    std::vector<const char*> wanted_list_;
};

/// Serves the loader from a list, and notes what it asks for in vain.
class ListedFiles {
    using File = levels::File;

public:
    Outcome list(const scree_level_options& given) {
        asks_ = given.asks_for_files != 0;
        SCREE_TRY(check_array("files", given.files, given.file_count));
        for (const scree_level_file& file : std::span(given.files, given.file_count)) {
            if (file.path == nullptr) {
                return fail(SCREE_BAD_INPUT, "the path of a file is null");
            }
            if (file.bytes == nullptr && has_bytes(file)) {
                return fail(SCREE_BAD_INPUT, std::string(file.path) + ": its bytes are null");
            }
            files_[file.path] = &file;
            if (file.is_missing == 0) {
                paths_.emplace_back(file.path);
            }
        }
        return SCREE_OK;
    }

    levels::GivenFiles for_loader() {
        if (!asks_ && files_.empty()) {
            return {};
        }
        return {[this](const std::string& path) { return read(path); }, paths_};
    }

    /// In the order of asking, so that a caller who stops at the limit has fetched what passes it.
    std::vector<std::string> wanted;

private:
    static bool has_bytes(const scree_level_file& file) {
        return file.is_missing == 0 && file.is_unreadable == 0 && file.size > 0 &&
               file.size <= levels::limits::bytes;
    }

    File read(const std::string& path) {
        const auto found = files_.find(path);
        if (found == files_.end() && asks_) {
            if (asked_.insert(path).second) {
                wanted.push_back(path);
            }
            return {File::State::awaited};
        }
        if (found == files_.end() || found->second->is_missing != 0) {
            return {File::State::missing};
        }
        const scree_level_file& file = *found->second;
        return {file.is_unreadable != 0 ? File::State::unreadable : File::State::present, file.size,
                has_bytes(file) ? std::string(reinterpret_cast<const char*>(file.bytes),
                                              static_cast<std::size_t>(file.size))
                                : std::string()};
    }

    std::map<std::string_view, const scree_level_file*> files_;
    std::vector<std::string> paths_;
    std::set<std::string> asked_;
    bool asks_ = false;
};

Outcome list_project_files(const scree_level_options& given, LevelOptions& options) {
    SCREE_TRY(check_array("project_files", given.project_files, given.project_file_count));
    const std::span names(given.project_files, given.project_file_count);
    if (std::find(names.begin(), names.end(), nullptr) != names.end()) {
        return fail(SCREE_BAD_INPUT, "the path of a project file is null");
    }
    if (given.has_project_files != 0 || !names.empty()) {
        options.project_files.emplace(names.begin(), names.end());
    }
    return SCREE_OK;
}

LevelOptions options_of(const scree_level_options& from) {
    const auto text = [](const char* given) { return given != nullptr ? given : ""; };
    return {.layer = text(from.layer),
            .level = text(from.level),
            .tile_size =
                from.has_tile_size != 0 ? std::optional(to_cpp(from.tile_size)) : std::nullopt,
            .csv_empty = from.has_csv_empty != 0 ? std::optional(from.csv_empty) : std::nullopt,
            .one_way_layer = text(from.one_way_layer)};
}

Outcome load(std::string_view file, const scree_level_options& given, const scree_level*& level) {
    SCREE_TRY(check_array("classified", given.classified, given.classified_count));
    if (given.classified_count > 0 && given.classify == 0) {
        return fail(SCREE_BAD_INPUT, "there are classified tiles, but the option classify is off");
    }
    std::vector<Tile> classified(given.classified_count);
    for (std::size_t index = 0; index < classified.size(); ++index) {
        SCREE_TRY(read(given.classified[index], classified[index]));
    }

    std::vector<SourceTile> sources;
    LevelOptions options = options_of(given);
    ListedFiles files;
    if (files.list(given).status != SCREE_OK ||
        list_project_files(given, options).status != SCREE_OK) {
        return SCREE_BAD_INPUT;
    }
    if (given.classify != 0) {
        options.classify = [&](const SourceTile& source) {
            const std::size_t index = sources.size();
            sources.push_back(source);
            return index < classified.size() ? classified[index] : source.tile;
        };
    }
    std::optional<Level> loaded;
    try {
        loaded = levels::read_level(levels::path_from_utf8(file), options, files.for_loader());
    } catch (const std::runtime_error& error) { // An Error, or a path that is not UTF-8.
        if (files.wanted.empty()) {             // Else it may be for want of those.
            return fail(SCREE_BAD_INPUT, error.what());
        }
    }
    if (!loaded || !files.wanted.empty()) {
        level = new OwnedLevel(std::move(files.wanted));
        return SCREE_OK;
    }
    if (!classified.empty() && classified.size() != sources.size()) {
        return fail(SCREE_BAD_INPUT, "there are " + std::to_string(classified.size()) +
                                         " classified tiles, but the level has " +
                                         std::to_string(sources.size()) + " source tiles");
    }
    level = new OwnedLevel(std::move(*loaded), std::move(sources));
    return SCREE_OK;
}

} // namespace

scree_status scree_level_options_init(scree_level_options* def, size_t size) {
    return init({}, def, size);
}

scree_status scree_load_level(const char* file, const scree_level_options* options,
                              const scree_level** level) {
    return call(SCREE_NEEDS(file, level), [&]() -> Outcome {
        if (options != nullptr) {
            SCREE_TRY(check_struct_size<scree_level_options>("options", options->struct_size));
        }
        return load(file, options != nullptr ? *options : scree_level_options{}, *level);
    });
}

void scree_level_destroy(const scree_level* level) {
    delete static_cast<const OwnedLevel*>(level);
}
