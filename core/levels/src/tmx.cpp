#include "cell_data.hpp"
#include "limits.hpp"
#include "node.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <new>

namespace scree::levels {
namespace {

/// All of an element's text, which comments and CDATA sections split into parts.
std::string text_of(pugi::xml_node element) {
    std::string text;
    for (const pugi::xml_node part : element.children()) {
        text += part.value();
    }
    return text;
}

/// Rewrites Tiled's XML elements as the members that its JSON format has for them.
class Converter {
    using Kind = Node::Kind;

public:
    Converter(std::string_view text, const Place& place) : text_(text), place_(place) {}

    [[nodiscard]] Place place_at(std::ptrdiff_t offset) const {
        const std::string_view before = text_.substr(0, static_cast<std::size_t>(offset));
        return place_.at_line(
            1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n')));
    }

    [[nodiscard]] Node convert_root(pugi::xml_node element) const {
        Node root{Kind::object};
        convert(element, root, 1);
        add(root, "type", Kind::string, element.name());
        return root;
    }

private:
    static Node& add(Node& parent, std::string_view key, Kind kind, std::string text = {}) {
        parent.children.push_back({kind, std::string(key), std::move(text)});
        return parent.children.back();
    }

    static void add_attributes(pugi::xml_node element, Node& node) {
        for (const pugi::xml_attribute attribute : element.attributes()) {
            add(node, attribute.name(), Kind::string, attribute.value());
        }
    }

    void check_depth(pugi::xml_node element, std::size_t depth) const {
        if (depth > limits::nesting) {
            place_at(element.offset_debug()).fail("the XML is nested deeper than the limit of 64");
        }
    }

    /// The JSON array that an element goes into; empty if it is a single member.
    static std::string_view list_for(std::string_view tag, std::string_view parent) {
        if (parent == "map" || parent == "group") {
            const bool is_layer =
                tag == "layer" || tag == "objectgroup" || tag == "group" || tag == "imagelayer";
            return is_layer ? "layers" : tag == "tileset" ? "tilesets" : "";
        }
        if (parent == "tileset" && tag == "tile") {
            return "tiles";
        }
        return parent == "objectgroup" && tag == "object" ? "objects" : "";
    }

    void convert(pugi::xml_node element, Node& node, std::size_t depth) const {
        check_depth(element, depth);
        add_attributes(element, node);
        Node tilesets{Kind::array, "tilesets"};
        Node others{Kind::array};
        for (const pugi::xml_node child : element.children()) {
            const std::string_view tag = child.name();
            const std::string_view list_name = list_for(tag, element.name());
            if (list_name.empty()) {
                convert_member(child, node, depth + 1);
                continue;
            }
            Node& entries = list_name == "tilesets" ? tilesets : others;
            entries.key = list_name;
            Node& entry = add(entries, {}, Kind::object);
            convert(child, entry, depth + 1);
            if (list_name == "layers") {
                add(entry, "type", Kind::string, tag == "layer" ? "tilelayer" : child.name());
            }
        }
        for (Node* entries : {&tilesets, &others}) {
            if (!entries->children.empty()) {
                node.children.push_back(std::move(*entries));
            }
        }
    }

    void convert_member(pugi::xml_node element, Node& parent, std::size_t depth) const {
        const std::string_view tag = element.name();
        if (tag == "properties") {
            convert_properties(element, "property", add(parent, tag, Kind::array), depth);
        } else if (tag == "data") {
            convert_data(element, parent);
        } else if (tag == "polygon" || tag == "polyline") {
            add(parent, tag, Kind::string, element.attribute("points").value());
        } else if (tag == "text") {
            add(add(parent, tag, Kind::object), tag, Kind::string, text_of(element));
        } else if (tag == "ellipse" || tag == "point" || tag == "capsule") {
            add(parent, tag, Kind::literal, "true");
        } else if (tag == "image") {
            for (const std::string side : {"width", "height"}) {
                if (const pugi::xml_attribute size = element.attribute(side.c_str())) {
                    add(parent, "image" + side, Kind::string, size.value());
                }
            }
        } else if (!tag.empty()) {
            convert(element, add(parent, tag, Kind::object), depth);
        }
    }

    /// A class's members become a list of properties too, and so keep their types.
    void convert_properties(pugi::xml_node element, const char* tag, Node& list,
                            std::size_t depth) const {
        check_depth(element, depth);
        for (const pugi::xml_node property : element.children(tag)) {
            const std::string_view type = property.attribute("type").as_string("string");
            Node& entry = add(list, {}, Kind::object);
            add(entry, "name", Kind::string, property.attribute("name").value());
            add(entry, "type", Kind::string, std::string(type));
            if (type == "class") {
                add(entry, "propertytype", Kind::string,
                    property.attribute("propertytype").value());
                convert_properties(property.child("properties"), "property",
                                   add(entry, "value", Kind::array), depth + 2);
            } else if (type == "list") {
                convert_properties(property, "item", add(entry, "value", Kind::array), depth + 1);
            } else {
                const pugi::xml_attribute value = property.attribute("value");
                const bool is_literal =
                    type == "int" || type == "float" || type == "bool" || type == "object";
                add(entry, "value", is_literal ? Kind::literal : Kind::string,
                    value ? value.value() : text_of(property));
            }
        }
    }

    void convert_data(pugi::xml_node data, Node& layer) const {
        add_attributes(data, layer);
        if (!data.child("chunk")) {
            convert_cells(data, layer);
            return;
        }
        Node& chunks = add(layer, "chunks", Kind::array);
        for (const pugi::xml_node element : data.children("chunk")) {
            Node& chunk = add(chunks, {}, Kind::object);
            add_attributes(element, chunk);
            convert_cells(element, chunk);
        }
    }

    void convert_cells(pugi::xml_node element, Node& parent) const {
        if (!element.child("tile")) {
            add(parent, "data", Kind::string, text_of(element));
            return;
        }
        Node& data = add(parent, "data", Kind::array);
        for (const pugi::xml_node tile : element.children("tile")) {
            const std::string_view text = tile.attribute("gid").as_string("0");
            const std::optional<std::uint32_t> gid = parse_cell(text);
            if (!gid) {
                reject_cell(text, place_at(tile.offset_debug()));
            }
            data.cells.push_back(*gid);
        }
    }

    std::string_view text_;
    const Place& place_;
};

} // namespace

Node parse_tmx(std::string_view text, const Place& place) {
    // Counted first, since each takes dozens of times its bytes once it is parsed.
    const auto marks = std::count_if(text.begin(), text.end(),
                                     [](char letter) { return letter == '<' || letter == '='; });
    if (static_cast<std::size_t>(marks) > limits::values) {
        place.fail("the file has more XML tags and attributes than the limit of 2^21; if each cell "
                   "is a tag, save the layers as CSV or base64");
    }
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (result.status == pugi::status_out_of_memory) {
        throw std::bad_alloc();
    }
    Converter converter(text, place);
    if (!result) {
        converter.place_at(result.offset)
            .fail(std::string("the XML is damaged: ") + result.description());
    }
    return converter.convert_root(document.document_element());
}

} // namespace scree::levels
