#include "cell_data.hpp"

#include "fields.hpp"

#define ZLIB_CONST
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <boost/endian/conversion.hpp>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <concepts>
#include <memory>
#include <new>
#include <string>

namespace scree::levels {
namespace {

using Bytes = std::vector<unsigned char>;

[[noreturn]] void reject_base64(const Place& place) {
    place.fail("the data is damaged: it has a character that is out of place in base64");
}

Bytes decode_base64(std::string text, const Place& place) try {
    namespace iterators = boost::archive::iterators;
    using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
    std::erase_if(text, is_space);
    text.erase(text.find_last_not_of('=') + 1);
    if (text.find('=') != std::string::npos) { // The decoder would read it as a zero.
        reject_base64(place);
    }
    Bytes bytes(text.size() * 6 / 8);
    std::copy_n(Decoder(text.c_str()), bytes.size(), bytes.begin());
    return bytes;
} catch (const boost::archive::iterators::dataflow_exception&) {
    reject_base64(place);
}

struct Progress {
    std::size_t written = 0;
    bool finished = false;
};

/// Calls `step(room, room_size)` until it has finished, and stops at the first byte too many.
template <std::invocable<unsigned char*, std::size_t> Step>
Bytes unpack(std::size_t expected, const Place& place, Step step) {
    Bytes bytes;
    for (std::size_t size = 0;;) {
        bytes.resize(std::min(expected + 1, std::max<std::size_t>(size * 4, 65536)));
        const Progress progress = step(bytes.data() + size, bytes.size() - size);
        size += progress.written;
        if (size > expected) {
            place.fail("the data unpacks to more than its " + std::to_string(expected / 4) +
                       " cells");
        }
        if (progress.finished) {
            bytes.resize(size);
            return bytes;
        }
        if (size < bytes.size()) {
            place.fail("the compressed data is cut short");
        }
    }
}

Bytes unpack_zlib_or_gzip(const Bytes& packed, std::size_t expected, const Place& place) {
    constexpr int either_header = MAX_WBITS + 32;
    z_stream stream{};
    if (inflateInit2(&stream, either_header) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, &inflateEnd);
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    return unpack(expected, place, [&](unsigned char* room, std::size_t room_size) {
        stream.next_out = room;
        stream.avail_out = static_cast<uInt>(room_size);
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
            place.fail(std::string("the compressed data is damaged: ") +
                       (stream.msg != nullptr ? stream.msg : zError(status)));
        }
        return Progress{room_size - stream.avail_out, status == Z_STREAM_END};
    });
}

Bytes unpack_zstd(const Bytes& packed, std::size_t expected, const Place& place) {
    const std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream(ZSTD_createDStream(),
                                                                            &ZSTD_freeDStream);
    if (!stream) {
        throw std::bad_alloc();
    }
    ZSTD_inBuffer input{packed.data(), packed.size(), 0};
    return unpack(expected, place, [&](unsigned char* room, std::size_t room_size) {
        ZSTD_outBuffer output{room, room_size, 0};
        const std::size_t status = ZSTD_decompressStream(stream.get(), &output, &input);
        if (ZSTD_isError(status) != 0) {
            place.fail(std::string("the compressed data is damaged: ") + ZSTD_getErrorName(status));
        }
        return Progress{output.pos, status == 0};
    });
}

std::vector<std::uint32_t> decode_binary(std::string_view text, std::string_view compression,
                                         std::size_t count, const Place& place) {
    Bytes bytes = decode_base64(std::string(text), place);
    if (compression == "zlib" || compression == "gzip") {
        bytes = unpack_zlib_or_gzip(bytes, count * 4, place);
    } else if (compression == "zstd") {
        bytes = unpack_zstd(bytes, count * 4, place);
    } else if (!compression.empty()) {
        place.fail("the compression is " + quote(compression) + ", but must be zlib, gzip or zstd");
    }
    if (bytes.size() % 4 != 0) {
        place.fail("the data has " + std::to_string(bytes.size()) + " bytes, but a cell takes 4");
    }
    check_cell_count(bytes.size() / 4, count, place);
    std::vector<std::uint32_t> cells(count);
    for (std::size_t index = 0; index < count; ++index) {
        cells[index] = boost::endian::load_little_u32(&bytes[index * 4]);
    }
    return cells;
}

std::vector<std::uint32_t> decode_csv(std::string_view text, std::size_t count,
                                      const Place& place) {
    std::vector<std::uint32_t> cells;
    cells.reserve(std::min(count, text.size()));
    std::size_t found = 0;
    for (const std::string& field : split_list(text)) {
        const std::optional<std::uint32_t> cell = parse_cell(field);
        if (!cell) {
            reject_cell(field, place.at("entry " + std::to_string(found + 1)));
        }
        if (++found <= count) {
            cells.push_back(*cell);
        }
    }
    check_cell_count(found, count, place);
    return cells;
}

} // namespace

std::vector<std::uint32_t> decode_cells(std::string_view text, std::string_view encoding,
                                        std::string_view compression, std::size_t count,
                                        const Place& place) {
    if (encoding == "base64") {
        return decode_binary(text, compression, count, place);
    }
    if (encoding != "csv" && !encoding.empty()) {
        place.fail("the encoding is " + quote(encoding) + ", but must be csv or base64");
    }
    return decode_csv(text, count, place);
}

std::optional<std::uint32_t> parse_cell(std::string_view text) {
    const std::optional<std::int64_t> value = parse_integer(text);
    return value && fits_cell(*value) ? std::optional(static_cast<std::uint32_t>(*value))
                                      : std::nullopt;
}

void check_cell_count(std::size_t found, std::size_t expected, const Place& place) {
    if (found != expected) {
        place.fail("the data has " + std::to_string(found) +
                   " cells, but the width and height call for " + std::to_string(expected));
    }
}

void reject_cell(std::string_view text, const Place& place) {
    place.fail("a cell is " + quote(text) + ", but must be a whole number of 32 bits");
}

} // namespace scree::levels
