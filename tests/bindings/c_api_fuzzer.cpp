#include "call_sequence.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    scree::test::play_call_sequence({data, size});
    return 0;
}
