#include "encoding.hpp"

#include <boost/endian/conversion.hpp>
#include <utf8.h>

#include <iterator>

namespace scree::levels {
namespace {

/// `bytes` starts with a byte-order mark, as Notepad's and Excel's "Unicode" files do.
std::string from_utf16(std::string_view bytes, const Place& place) try {
    if (bytes.size() % 2 != 0) {
        place.fail("the file starts as UTF-16 text, but ends in half a character");
    }
    const auto load =
        bytes[0] == '\xFE' ? boost::endian::load_big_u16 : boost::endian::load_little_u16;
    std::u16string units(bytes.size() / 2, u'\0');
    for (std::size_t index = 0; index < units.size(); ++index) {
        units[index] = load(reinterpret_cast<const unsigned char*>(&bytes[2 * index]));
    }
    return utf8::utf16to8(units);
} catch (const utf8::exception&) {
    place.fail("the file starts as UTF-16 text, but is damaged");
}

/// Each byte of Latin-1 is its own code point.
std::string from_latin1(std::string_view bytes) {
    const auto* const first = reinterpret_cast<const unsigned char*>(bytes.data());
    std::string text;
    utf8::utf32to8(first, first + bytes.size(), std::back_inserter(text));
    return text;
}

} // namespace

bool convert_to_utf8(std::string& bytes, const Place& place) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        bytes = from_utf16(bytes, place);
    }
    if (utf8::starts_with_bom(bytes)) {
        bytes.erase(0, std::size(utf8::bom));
    }
    if (bytes.find('\0') != std::string::npos) {
        place.fail("the file is not text in UTF-8: it is damaged, packed, or in another encoding");
    }
    if (utf8::is_valid(bytes)) {
        return false;
    }
    bytes = from_latin1(bytes);
    return true;
}

} // namespace scree::levels
