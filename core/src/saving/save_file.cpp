#include "saving/save_file.hpp"

#include "saving/checksum.hpp"

#include <algorithm>
#include <cstring>
#include <string>

namespace scree::detail {
namespace {

/// "SCREESAV" as little-endian bytes.
constexpr std::uint64_t save_magic = 0x5641534545524353U;
constexpr std::uint32_t save_version = 5;

///     0       8         12       20         28
///     | magic | version | length | checksum | payload...
constexpr std::size_t save_header_size = 28;

void write_contents(ByteWriter& out, const TileLayer& tiles, const Bodies& bodies,
                    const Items& items, const Agents& agents) {
    out(items.gravity());
    tiles.materials().save(out);
    bodies.save(out);
    items.save(out);
    agents.save(out);
    out.finish();
}

Status check_header(std::span<const std::byte> bytes, std::uint32_t& version) {
    if (!bytes.empty() &&
        std::memcmp(bytes.data(), &save_magic, std::min(bytes.size(), sizeof save_magic)) != 0) {
        return Status::failure("this is not a scree save: it does not start with SCREESAV");
    }
    if (bytes.size() < save_header_size) {
        return Status::failure("the save is truncated: it has " + std::to_string(bytes.size()) +
                               " bytes, less than its header");
    }
    ByteReader header(bytes.subspan(sizeof save_magic));
    header(version);
    if (version > save_version) {
        return Status::failure("the save is of format version " + std::to_string(version) +
                               ", newer than the " + std::to_string(save_version) +
                               " that this scree reads");
    }
    SCREE_TRY(header.expect(version != 0, "its format version is 0"));
    const auto length = header.get<std::uint64_t>();
    const std::span<const std::byte> payload = bytes.subspan(save_header_size);
    if (length != payload.size()) {
        return Status::failure(std::string("the save is ") +
                               (length > payload.size() ? "truncated" : "oversized") +
                               ": its header gives a length of " + std::to_string(length) +
                               " bytes, but " + std::to_string(payload.size()) + " follow");
    }
    return header.expect(checksum_of(payload, version) == header.get<std::uint64_t>(),
                         "its checksum does not match");
}

} // namespace

// The checksum of a save in which the tiles' running hash stands in for the tiles.
std::uint64_t hash_state(const TileLayer& tiles, const Bodies& bodies, const Items& items,
                         const Agents& agents) {
    auto write = [&](ByteSink sink) {
        ByteWriter out(sink);
        out(tiles.grid().bounds(), tiles.grid().tile_size(), tiles.hash());
        write_contents(out, tiles, bodies, items, agents);
    };
    return checksum_of_stream(Callback<ByteSink>::to(write));
}

void write_save(const TileLayer& tiles, const Bodies& bodies, const Items& items,
                const Agents& agents, std::vector<std::byte>& bytes) {
    bytes.assign(save_header_size, std::byte{});
    // Each block is summed while it is in the cache.
    auto write = [&](ByteSink checksum) {
        auto sink = [&](std::span<const std::byte> block) {
            checksum(block);
            bytes.insert(bytes.end(), block.begin(), block.end());
        };
        ByteWriter out(ByteSink::to(sink));
        SavedTiles::save(out, tiles.grid());
        write_contents(out, tiles, bodies, items, agents);
    };
    const std::uint64_t sum = checksum_of_stream(Callback<ByteSink>::to(write));
    const std::uint64_t length = bytes.size() - save_header_size;
    std::memcpy(bytes.data(), &save_magic, 8);
    std::memcpy(bytes.data() + 8, &save_version, 4);
    std::memcpy(bytes.data() + 12, &length, 8);
    std::memcpy(bytes.data() + 20, &sum, 8);
}

Status SaveReader::open(std::span<const std::byte> bytes) {
    std::uint32_t version = 0;
    SCREE_TRY(check_header(bytes, version));
    in_ = ByteReader(bytes.subspan(save_header_size), version);
    SCREE_TRY(tiles_.load(in_));
    in_(gravity_);
    SCREE_TRY(in_.status());
    SCREE_TRY(check_gravity(gravity_));
    return version >= 2 ? materials_.load(in_) : Status{};
}

Status SaveReader::load(Bodies& bodies, Items& items, Agents& agents) {
    SCREE_TRY(bodies.load(in_, gravity_));
    SCREE_TRY(items.load(in_));
    SCREE_TRY(agents.load(in_));
    return in_.expect(in_.at_end(), "bytes are left over after its contents");
}

} // namespace scree::detail
