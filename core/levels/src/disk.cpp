#include "file.hpp"
#include "limits.hpp"

#include <fstream>

namespace scree::levels::disk {

namespace fs = std::filesystem;

File read(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) {
        return {error == std::errc::permission_denied ? File::State::unreadable
                                                      : File::State::missing};
    }
    File file{File::State::present, size};
    if (size <= limits::bytes) {
        file.bytes.resize(static_cast<std::size_t>(size));
        std::ifstream stream(path, std::ios::binary);
        if (!stream.read(file.bytes.data(), static_cast<std::streamsize>(size))) {
            return {File::State::unreadable};
        }
    }
    return file;
}

fs::path absolute(const fs::path& path) {
    std::error_code ignored;
    return fs::absolute(path, ignored);
}

std::set<fs::path> files_in(const fs::path& folder, std::string_view extension) {
    std::set<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        if (entry->path().extension() == extension && entry->is_regular_file(error)) {
            files.insert(entry->path());
        }
    }
    return files;
}

} // namespace scree::levels::disk
