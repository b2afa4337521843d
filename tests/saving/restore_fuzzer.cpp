#include "file_format.hpp"

#include <cstdint>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto bytes = std::as_bytes(std::span(data, size));
    std::vector<std::byte> file(bytes.begin(), bytes.end());
    scree::test::reseal(file);
    if (scree::test::restore_and_play(file) == scree::test::Restored::faulty) {
        std::abort();
    }
    return 0;
}
