#pragma once

#include <scree/levels.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

namespace scree::levels {

/// What asking for a file gave.
struct File {
    /// An awaited file is one that the caller has yet to fetch. It counts as missing, but no other
    /// is asked for in its stead.
    enum class State : std::uint8_t { present, missing, awaited, unreadable };

    State state = State::missing;
    std::uintmax_t size = 0;
    std::string bytes{}; ///< Need not be read if `size` is past the limit.
};

/// Files that the caller gives in place of the disk.
struct GivenFiles {
    /// Takes the paths that LevelOptions::read_file gets. Empty: the disk is read.
    std::function<File(const std::string& path)> read{};
    /// Those that are known to be there, to search for a project as a disk is searched.
    std::vector<std::string> listed{};
};

[[nodiscard]] Level read_level(const std::filesystem::path& file, const LevelOptions& options,
                               const GivenFiles& given);

[[nodiscard]] inline std::filesystem::path path_from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

[[nodiscard]] inline std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

/// All that the loaders ask of the operating system.
namespace disk {

[[nodiscard]] File read(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path absolute(const std::filesystem::path& path);

/// None if the folder cannot be listed.
[[nodiscard]] std::set<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                                       std::string_view extension);

} // namespace disk
} // namespace scree::levels
