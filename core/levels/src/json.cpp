#include "cell_data.hpp"
#include "limits.hpp"
#include "node.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace scree::levels {
namespace {

using Json = nlohmann::json;
using Kind = Node::Kind;

/// Builds a Node tree from nlohmann's SAX events.
class TreeBuilder {
public:
    explicit TreeBuilder(const Place& place) : place_(place) {}

    Node take_root() { return std::move(top_.children.at(0)); }

    bool null() { return add(Kind::null, {}); }
    bool boolean(bool value) { return add(Kind::literal, value ? "true" : "false"); }
    bool string(std::string& value) {
        const std::optional<std::int64_t> cell = in_cells_ ? parse_integer(value) : std::nullopt;
        return (cell && add_cell(*cell)) || add(Kind::string, std::move(value));
    }
    static bool binary(Json::binary_t& /*value*/) { return false; }

    bool number_integer(std::int64_t value) {
        return add_cell(value) || add(Kind::literal, std::to_string(value));
    }
    bool number_unsigned(std::uint64_t value) {
        return (value <= UINT32_MAX && add_cell(static_cast<std::int64_t>(value))) ||
               add(Kind::literal, std::to_string(value));
    }
    bool number_float(double value, std::string spelling) {
        if (std::abs(value) <= UINT32_MAX && value == std::trunc(value) &&
            add_cell(static_cast<std::int64_t>(value))) {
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
    bool add(Kind kind, std::string text) {
        if (skipped_depth_ == 0) {
            if (++count_ > limits::values) {
                place_.fail("the file has more values than the limit of 2^23, its cells aside");
            }
            open_.back()->children.push_back({kind, std::move(key_), std::move(text)});
        }
        key_.clear();
        return true;
    }

    bool add_cell(std::int64_t value) {
        if (!in_cells_ || !fits_cell(value)) {
            return false;
        }
        open_.back()->cells.push_back(static_cast<std::uint32_t>(value));
        return true;
    }

    /// Most of a large LDtk project says where its pictures come from.
    [[nodiscard]] bool is_unread_art() const {
        const bool in_tile = open_.size() > 2 && open_[open_.size() - 2]->key == "gridTiles";
        return key_ == "autoLayerTiles" || key_ == "autoRuleGroups" || (in_tile && key_ == "src");
    }

    bool open(Kind kind) {
        if (open_.size() + skipped_depth_ > limits::nesting) {
            place_.fail("the JSON is nested deeper than the limit of 64");
        }
        if (skipped_depth_ > 0 || is_unread_art()) {
            ++skipped_depth_;
            return true;
        }
        in_cells_ = kind == Kind::array && (key_ == "data" || key_ == "intGridCsv");
        add(kind, {});
        open_.push_back(&open_.back()->children.back());
        return true;
    }

    bool close() {
        if (skipped_depth_ > 0) {
            --skipped_depth_;
        } else {
            open_.pop_back();
        }
        in_cells_ = false;
        key_.clear();
        return true;
    }

    const Place& place_;
    Node top_;
    std::vector<Node*> open_{&top_};
    std::string key_;
    std::size_t count_ = 0;
    std::size_t skipped_depth_ = 0;
    bool in_cells_ = false;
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

std::string json_string(const std::string& text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

void append_json(std::string& json, const Node& node) {
    if (node.kind != Kind::array && node.kind != Kind::object) {
        json += !node ? "null" : node.kind == Kind::string ? json_string(node.text) : node.text;
        return;
    }
    const bool is_object = node.kind == Kind::object;
    json += is_object ? '{' : '[';
    for (const std::uint32_t cell : node.cells) {
        json += std::to_string(static_cast<std::int32_t>(cell)) + ',';
    }
    for (const Node& child : node.children) {
        json += is_object ? json_string(child.key) + ':' : "";
        append_json(json, child);
        json += ',';
    }
    if (json.back() == ',') {
        json.pop_back();
    }
    json += is_object ? '}' : ']';
}

} // namespace

const Node& Node::operator[](std::string_view name) const {
    static const Node missing;
    const auto found = std::find_if(children.rbegin(), children.rend(),
                                    [&](const Node& child) { return child.key == name; });
    return found == children.rend() ? missing : *found;
}

double Node::number(std::string_view name, const Place& place,
                    std::optional<double> fallback) const {
    const Node& member = (*this)[name];
    if (!member) {
        if (!fallback) {
            place.fail(quote(name) + " is missing");
        }
        return *fallback;
    }
    return member.to_number(name, place);
}

double Node::to_number(std::string_view name, const Place& place) const {
    const std::optional<double> value = parse_number(text);
    if (!value || std::abs(*value) > limits::coordinate) {
        place.fail(quote(name) + " is " + quote(to_text()) + ", but must be a number within +-1e9");
    }
    return *value;
}

int Node::integer(std::string_view name, const Place& place, std::optional<int> fallback) const {
    const double value = number(name, place, fallback);
    if (value != std::trunc(value)) {
        place.fail(quote(name) + " is " + quote((*this)[name].text) +
                   ", but must be a whole number");
    }
    return static_cast<int>(value);
}

std::span<const Node> Node::entries(std::string_view name, const Place& place) const {
    const Node& member = (*this)[name];
    if (member && member.kind != Kind::array) {
        place.fail(quote(name) + " is " + quote(member.to_text()) + ", but must be a list");
    }
    return member.children;
}

std::span<const std::uint32_t> Node::checked_cells(std::size_t count, const Place& place) const {
    if (kind != Kind::array) {
        place.fail("the list of cells is missing");
    }
    if (!children.empty()) {
        reject_cell(children.front() ? children.front().to_text() : "null", place);
    }
    check_cell_count(cells.size(), count, place);
    return cells;
}

std::string Node::to_text() const {
    if (kind != Kind::array && kind != Kind::object) {
        return text;
    }
    std::string json;
    append_json(json, *this);
    return json;
}

Node parse_json(std::string_view text, const Place& place) {
    TreeBuilder builder(place);
    const std::string json = without_trailing_commas(text);
    Json::sax_parse(json.data(), json.data() + json.size(), &builder, Json::input_format_t::json,
                    /*strict=*/true, /*ignore_comments=*/true);
    return builder.take_root();
}

} // namespace scree::levels
