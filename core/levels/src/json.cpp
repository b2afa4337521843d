#include "cell_data.hpp"
#include "limits.hpp"
#include "node.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace scree::levels {
namespace {

using Json = nlohmann::json;

/// Picks from one of LDtk's tiles the four numbers that Node::cells keeps.
class TilePacker {
public:
    void take(std::string_view key, std::int64_t value) {
        if (key == "px" && coordinates_ < 2) {
            numbers_.at(coordinates_++) = static_cast<std::uint32_t>(value);
        } else if (key == "t" || (key == "d" && id_key_ != 't')) {
            // Before LDtk 0.6, the id was the last number of `d`.
            numbers_[2] = static_cast<std::uint32_t>(value);
            id_key_ = key[0];
        } else if (key == "f") {
            numbers_[3] = static_cast<std::uint32_t>(value);
        }
    }

    /// An incomplete tile is noted as the list's text, and matters only if its layer is read.
    void append_to(Node& list) const {
        if (coordinates_ == 2 && id_key_ != 0) {
            list.cells.insert(list.cells.end(), numbers_.begin(), numbers_.end());
        } else {
            list.text = "incomplete";
        }
    }

private:
    std::array<std::uint32_t, 4> numbers_{};
    std::size_t coordinates_ = 0;
    char id_key_ = 0;
};

/// Builds a Node tree from nlohmann's SAX events.
class TreeBuilder {
    using Kind = Node::Kind;

public:
    /// Values after the first `room` are only counted.
    TreeBuilder(std::size_t room, const Place& place) : room_(room), place_(place) {}

    [[nodiscard]] bool is_whole() const { return count_ <= room_; }
    Node take_root() { return std::move(top_.children.at(0)); }

    bool null() { return add(Kind::null, {}); }
    bool boolean(bool value) { return add(Kind::literal, value ? "true" : "false"); }
    bool string(std::string& value) {
        const auto cell = list_ == List::plain ? std::nullopt : parse_cell(value);
        return (cell && pack(*cell)) || add(Kind::string, std::move(value));
    }
    static bool binary(Json::binary_t& /*value*/) { return false; }

    bool number_integer(std::int64_t value) {
        return pack(value) || add(Kind::literal, std::to_string(value));
    }
    bool number_unsigned(std::uint64_t value) {
        return (value <= UINT32_MAX && pack(static_cast<std::int64_t>(value))) ||
               add(Kind::literal, std::to_string(value));
    }
    bool number_float(double value, std::string spelling) {
        const bool may_pack = value == std::trunc(value) || list_ == List::tiles;
        if (may_pack && std::abs(value) <= UINT32_MAX && pack(static_cast<std::int64_t>(value))) {
            return true;
        }
        // The lexer spells it with the C locale's decimal point.
        std::replace(spelling.begin(), spelling.end(), ',', '.');
        return add(Kind::literal, std::move(spelling));
    }

    bool key(std::string& name) {
        key_ = std::move(name);
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(Kind::object); }
    bool start_array(std::size_t /*size*/) { return open(Kind::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                     const std::exception& error) {
        // Drops the library's error number, and the token, which may be as long as the file.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find("] ") + 2);
        cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200));
        place_.fail("the JSON is damaged: " + std::string(cause));
    }

private:
    /// What the innermost node that is open holds. Only a plain one has nodes for all its values.
    enum class List { plain, cells, tiles, unread };

    [[nodiscard]] static List list_named(std::string_view key) {
        return key == "data" || key == "intGridCsv"            ? List::cells
               : key == "gridTiles" || key == "autoLayerTiles" ? List::tiles
               : key == "autoRuleGroups"                       ? List::unread
                                                               : List::plain;
    }

    [[nodiscard]] bool makes_nodes() const { return list_ == List::plain || list_ == List::cells; }

    bool add(Kind kind, std::string text) {
        if (!makes_nodes()) {
            return true;
        }
        if (++count_ > limits::values) {
            place_.fail("the file has more values than the limit of 2^21, its cells aside");
        }
        if (is_whole()) {
            open_.back()->children.push_back({kind, std::move(key_), std::move(text)});
        }
        key_.clear();
        return true;
    }

    bool pack(std::int64_t value) {
        if (list_ == List::plain || !fits_cell(value)) {
            return false;
        }
        if (++packed_ > limits::json_cells) {
            place_.fail("the file lists more cells than the limit of 2^25; save them as base64");
        }
        if (list_ == List::tiles) {
            tile_.take(key_, value);
        } else if (list_ == List::cells && is_whole()) {
            open_.back()->cells.push_back(static_cast<std::uint32_t>(value));
        }
        return true;
    }

    bool open(Kind kind) {
        if (open_.size() + depth_in_list_ > limits::nesting) {
            place_.fail("the JSON is nested deeper than the limit of 64");
        }
        if (!makes_nodes()) {
            ++depth_in_list_;
            return true;
        }
        const List list = kind == Kind::array ? list_named(key_) : List::plain;
        add(kind, {});
        open_.push_back(is_whole() ? &open_.back()->children.back() : nullptr);
        list_ = list;
        return true;
    }

    bool close() {
        key_.clear();
        if (depth_in_list_ == 0) {
            open_.pop_back();
            list_ = List::plain;
        } else if (--depth_in_list_ == 0 && list_ == List::tiles && is_whole()) {
            std::exchange(tile_, {}).append_to(*open_.back());
        }
        return true;
    }

    std::size_t room_;
    const Place& place_;
    Node top_;
    std::vector<Node*> open_{&top_};
    std::string key_;
    std::size_t count_ = 0;
    std::size_t packed_ = 0;
    List list_ = List::plain;
    std::size_t depth_in_list_ = 0;
    TilePacker tile_;
};

/// Blanks each comma before a closing bracket, which editing a file by hand tends to leave.
std::string without_trailing_commas(std::string_view text) {
    std::string json(text);
    bool in_string = false;
    for (std::size_t index = 0; index < json.size(); ++index) {
        const char letter = json[index];
        if (in_string && letter == '\\') {
            ++index;
        } else if (letter == '"') {
            in_string = !in_string;
        } else if (!in_string && (letter == ']' || letter == '}') && index > 0) {
            const std::size_t last = json.find_last_not_of(" \t\r\n", index - 1);
            if (last != std::string::npos && json[last] == ',') {
                json[last] = ' ';
            }
        }
    }
    return json;
}

} // namespace

std::string json_string(const std::string& text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

Node parse_json(std::string_view text, const Place& place) {
    const std::string json = without_trailing_commas(text);
    // A node takes dozens of times its bytes, so a file of many is counted before it is built.
    for (std::size_t room = std::size_t{1} << 16U;; room = limits::values) {
        TreeBuilder builder(room, place);
        Json::sax_parse(json.data(), json.data() + json.size(), &builder,
                        Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
        if (builder.is_whole()) {
            return builder.take_root();
        }
    }
}

} // namespace scree::levels
