#pragma once

#include "format.hpp"

#include <cstdint>
#include <fstream>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>

namespace scree::replay {

/// An array for a call to fill.
template <class Element> struct Room : std::vector<Element> { using std::vector<Element>::vector; };

template <class Value>
concept Handle = OneOf<Value, World, TileMap, Snapshot>;
template <class Value>
concept Columns = OneOf<Value, ItemColumns, BodyColumns>;

/// Makes calls in C++, and writes each down as format.hpp says.
class Recorder {
public:
    explicit Recorder(const char* path) {
        file_.exceptions(std::ios::failbit | std::ios::badbit);
        file_.open(path);
    }

    template <class Function, class... Args>
    decltype(auto) call(const std::string& name, Function function, Args&&... args) {
        line_["call"] = name;
        line_["args"] = Json::array();
        (line_["args"].push_back(argument(args)), ...);
        if constexpr (std::is_void_v<decltype(function(args...))>) {
            function(args...);
            (note_filled(args), ...);
            end_line();
        } else {
            decltype(auto) result = function(args...);
            note_result(result);
            (note_filled(args), ...);
            end_line();
            return result;
        }
    }

    /// Sets the next call's `match`.
    void match(const char* how) { line_["match"] = how; }

    template <Handle Made, class... Args>
    std::unique_ptr<Made> make(const std::string& name, Args&&... args) {
        const auto construct = [](auto&... a) { return std::make_unique<Made>(a...); };
        return call(name, construct, args...);
    }

    template <Handle Made> void destroy(const std::string& name, std::unique_ptr<Made>& made) {
        const auto reset = [&](const Made&) { made.reset(); };
        call(name, reset, *made);
    }

    /// Returns the line that each replayer must print.
    std::string finish(std::unique_ptr<World>& world) {
        const auto hash = call("world_state_hash", std::mem_fn(&World::state_hash), *world);
        destroy("world_destroy", world);
        file_.close();
        return std::to_string(lines_) + " calls, " + hex(hash);
    }

private:
    template <class Value> Json argument(const Value& value) {
        Json json = Json::object();
        if constexpr (Handle<Value>) {
            json["$line"] = origins_.at(&value);
        } else if constexpr (std::same_as<Value, MoveResult>) {
            json["$line"] = last_move_; // It has private parts, so it cannot be made anew.
        } else if constexpr (Columns<Value>) {
            for_each_field(value, [&](auto name, auto span) { json[name]["$room"] = span.size(); });
        } else if constexpr (is_definition<Value>) {
            json = without(encode(value), encode(Value{}));
        } else if constexpr (std::same_as<Value, Tile>) {
            json = encode(value);
            if (value.shape() != Tile::Shape::floor && value.shape() != Tile::Shape::ceiling) {
                json.erase("left_height");
                json.erase("right_height");
            }
        } else if constexpr (requires { value.begin(); }) {
            json = Json::array();
            for (const auto& element : value) {
                json.push_back(argument(element));
            }
        } else {
            json = encode(value);
        }
        return json;
    }
    template <class Element> Json argument(const Room<Element>& room) {
        return {{"$room", room.size()}};
    }

    static Json without(Json fields, const Json& defaults) {
        for (const auto& field : defaults.items()) {
            if (fields[field.key()] == field.value()) {
                fields.erase(field.key());
            }
        }
        return fields;
    }

    template <class Value> void note_result(const Value& value) {
        if constexpr (Handle<Value>) {
            origins_[&value] = lines_ + 1;
        } else if constexpr (requires { typename Value::deleter_type; }) {
            note_result(*value);
        } else {
            line_["result"] = encode(value);
            last_move_ = std::same_as<Value, MoveResult> ? lines_ + 1 : last_move_;
        }
    }

    template <class Value> void note_filled(const Value& value) {
        if constexpr (Columns<Value>) {
            const std::size_t count = line_["result"];
            Json& filled = line_["filled"];
            for_each_field(value,
                           [&](auto name, auto all) { filled[name] = encode(all.first(count)); });
            if (line_.contains("match")) {
                sort_by_id(filled);
            }
        }
    }
    template <class Element> void note_filled(const Room<Element>& room) {
        line_["filled"] = encode(room);
    }

    void end_line() {
        file_ << std::exchange(line_, {}).dump() << '\n';
        ++lines_;
    }

    std::ofstream file_;
    Json line_;
    int lines_ = 0;
    int last_move_ = 0;
    std::map<const void*, int> origins_; ///< The line that gave each handle.
};

} // namespace scree::replay
