// The module has no operating system. It is given all its files, so it never asks the disk.

#include "file.hpp"

// The C library's would need imports, only to learn that no locale is set.
extern "C" char* getenv(const char* /*name*/) {
    return nullptr;
}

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
