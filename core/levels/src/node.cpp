#include "node.hpp"

#include "cell_data.hpp"
#include "limits.hpp"

#include <algorithm>
#include <cmath>

namespace scree::levels {
namespace {

void append_json(std::string& json, const Node& node) {
    if (node.kind != Node::Kind::array && node.kind != Node::Kind::object) {
        json += !node                             ? "null"
                : node.kind == Node::Kind::string ? json_string(node.text)
                                                  : node.text;
        return;
    }
    const bool is_object = node.kind == Node::Kind::object;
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

void Node::reject(std::string_view name, std::string_view wanted, const Place& place) const {
    place.fail(quote(name) + " is " + (*this ? quote(to_text()) : "null") + ", but must be " +
               std::string(wanted));
}

double Node::number(std::string_view name, const Place& place,
                    std::optional<double> fallback) const {
    const Node& member = (*this)[name];
    if (!member.is_stated()) {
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
        reject(name, "a number within +-1e9", place);
    }
    return *value;
}

int Node::integer(std::string_view name, const Place& place, std::optional<int> fallback) const {
    const double value = number(name, place, fallback);
    if (value != std::trunc(value)) {
        (*this)[name].reject(name, "a whole number", place);
    }
    return static_cast<int>(value);
}

bool Node::flag(std::string_view name, const Place& place) const {
    const Node& member = (*this)[name];
    const bool is_true = member.text == "true" || member.text == "1";
    if (member.is_stated() && !is_true && member.text != "false" && member.text != "0") {
        member.reject(name, "true or false", place);
    }
    return is_true;
}

const std::string& Node::string(std::string_view name, const Place& place) const {
    const Node& member = (*this)[name];
    if (member.is_stated() && member.kind != Kind::string) {
        member.reject(name, "text", place);
    }
    return member.text;
}

const Node& Node::record(std::string_view name, const Place& place) const {
    const Node& member = (*this)[name];
    if (member && member.kind != Kind::object) {
        member.reject(name, "a record", place);
    }
    return member;
}

std::span<const Node> Node::entries(std::string_view name, const Place& place) const {
    const Node& member = (*this)[name];
    if (member && member.kind != Kind::array) {
        member.reject(name, "a list", place);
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
    return kind == Kind::array || kind == Kind::object ? to_json() : text;
}

std::string Node::to_json() const {
    std::string json;
    append_json(json, *this);
    return json;
}

} // namespace scree::levels
