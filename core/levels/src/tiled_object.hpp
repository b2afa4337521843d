#pragma once

#include "cell_data.hpp"
#include "outline.hpp"
#include "tiled_properties.hpp"

#include <map>
#include <optional>
#include <string>

namespace scree::levels::tiled {

/// An object of a map, a template or a tile's collision shape, in pixels.
struct Object {
    enum class Kind { rectangle, ellipse, capsule, polygon, polyline, point, text };

    std::string name{};
    std::string class_name{};
    Properties properties{};
    Gid gid{}; ///< Of a tile object.

    Kind kind = Kind::rectangle;
    Point origin{};
    Point size{};
    double rotation = 0;
    Outline points{}; ///< Of a polygon or polyline, from the origin.

    /// Takes what `node` states, and keeps the rest, as an instance of a template does.
    void update(const Node& node, Classes& classes, const Source& file, const Place& place);

    /// `anchor` is the share of the size that lies before the origin.
    [[nodiscard]] Outline outline(Point anchor = {}) const;

    /// Points and text never collide.
    [[nodiscard]] bool is_shape() const { return kind != Kind::point && kind != Kind::text; }

    [[nodiscard]] bool is_round() const { return kind == Kind::ellipse || kind == Kind::capsule; }

    /// For a message about an object that is no upright box.
    [[nodiscard]] std::string describe_kind() const;
};

struct Template {
    Source file;
    Node tileset; ///< The one that the object's gid is from.
    Object object;
};

/// Reads objects, and each of their templates once.
class Templates {
public:
    Templates(Load& load, Classes& classes) : load_(load), classes_(classes) {}

    /// The template of an object in `holder`; null if it has none, or the file is missing.
    [[nodiscard]] const Template* find(const Node& object, const Source& holder,
                                       const Place& place);

    [[nodiscard]] Object read(const Node& object, const Source& holder, const Place& place);

private:
    Load& load_;
    Classes& classes_;
    std::map<std::filesystem::path, std::optional<Template>> files_; ///< By the path as written.
};

} // namespace scree::levels::tiled
