// The module is given all its files, so the loaders never get here.

#include "file.hpp"

namespace scree::levels::disk {

File read(const std::filesystem::path& /*path*/) {
    return {};
}

std::filesystem::path absolute(const std::filesystem::path& path) {
    return path;
}

std::set<std::filesystem::path> files_in(const std::filesystem::path& /*folder*/,
                                         std::string_view /*extension*/) {
    return {};
}

} // namespace scree::levels::disk
