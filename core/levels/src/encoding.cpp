#include "encoding.hpp"

#include <boost/endian/arithmetic.hpp>
#include <utf8.h>

#include <iterator>

namespace scree::levels {
namespace {

/// `Unit` is a byte of Latin-1, which never is a surrogate, or a unit of UTF-16.
template <class Unit> std::string to_utf8_from(std::string_view bytes, const Place& place) try {
    if (bytes.size() % sizeof(Unit) != 0) {
        place.fail("the file starts as UTF-16 text, but ends in half a character");
    }
    const auto* const first = reinterpret_cast<const Unit*>(bytes.data());
    std::string text;
    utf8::utf16to8(first, first + bytes.size() / sizeof(Unit), std::back_inserter(text));
    return text;
} catch (const utf8::exception&) {
    place.fail("the file starts as UTF-16 text, but is damaged");
}

} // namespace

bool convert_to_utf8(std::string& bytes, const Place& place) {
    if (bytes.starts_with("\xFF\xFE")) {
        bytes = to_utf8_from<boost::endian::little_uint16_t>(bytes, place);
    } else if (bytes.starts_with("\xFE\xFF")) {
        bytes = to_utf8_from<boost::endian::big_uint16_t>(bytes, place);
    }
    bytes.erase(0, utf8::starts_with_bom(bytes) ? std::size(utf8::bom) : 0);
    if (bytes.find('\0') != std::string::npos) {
        place.fail("the file is not text in UTF-8: it is damaged, packed, or in another encoding");
    }
    const bool is_latin1 = !utf8::is_valid(bytes);
    if (is_latin1) {
        bytes = to_utf8_from<unsigned char>(bytes, place);
    }
    return is_latin1;
}

} // namespace scree::levels
