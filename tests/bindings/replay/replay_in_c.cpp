// Usage: replay_in_c RECORDING. Makes each recorded call through the C API, with arguments that
// follow from the function's type, and fails unless it met every function of scree.h.

#include "format.hpp"

#include <fstream>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>

namespace scree::replay {
namespace {

template <class Value> void decode(const Json& json, Value& value) {
    if constexpr (HasFields<Value>) {
        for_each_field(value, [&](auto name, auto&& field) {
            if (json.contains(name)) {
                decode(json[name], field);
            }
        });
    } else if constexpr (requires { value.is_set; }) {
        value.is_set = 1;
        decode(json, value.value);
    } else if (json.is_boolean()) {
        value = json.get<bool>();
    } else if (json.contains("$float")) {
        value = static_cast<Value>(std::stof(json["$float"].get<std::string>()));
    } else {
        value = (json.is_object() ? json.at("$value") : json).get<Value>();
    }
}

/// Empty if they are the same.
std::string difference(const Json& wanted, const Json& got) {
    if (wanted.is_boolean() || wanted.contains("$value")) {
        return difference(wanted.is_boolean() ? Json(wanted ? 1 : 0) : wanted["$value"], got);
    }
    if (wanted.is_structured() && wanted.type() == got.type() && wanted.size() == got.size()) {
        for (auto one = wanted.begin(), other = got.begin(); one != wanted.end(); ++one, ++other) {
            if (const std::string within = difference(*one, *other); !within.empty()) {
                return "." + (got.is_array() ? std::to_string(one - wanted.begin()) : one.key()) +
                       within;
            }
        }
        return "";
    }
    const auto sign = [](const Json& json) { return std::signbit(json.get<double>()); };
    return wanted == got && (!got.is_number() || sign(wanted) == sign(got))
               ? ""
               : " is " + got.dump().substr(0, 200) + ", not " + wanted.dump().substr(0, 200);
}

/// What each line's call gave, from line 1 on.
using Results = std::vector<std::shared_ptr<void>>;

/// One call. It follows the rules at the top of scree.h.
class Call {
public:
    Call(const Json& line, Results& results)
        : line_(line), args_(line.at("args")), results_(results) {}

    template <class Status, class... Parameters> void make(Status (*function)(Parameters...)) {
        results_.emplace_back();
        const std::tuple<Parameters...> args{next<Parameters>()...}; // Braces keep the order.
        if constexpr (std::is_void_v<Status>) {
            std::apply(function, args);
        } else {
            check(std::apply(function, args));
        }
    }

private:
    template <class Parameter> Parameter next() {
        using Pointee = std::remove_const_t<std::remove_pointer_t<Parameter>>;
        if constexpr (!std::is_pointer_v<Parameter>) {
            Parameter value{};
            decode(length_ ? Json(*std::exchange(length_, {})) : take(), value);
            return value;
        } else if constexpr (std::same_as<Pointee, char>) {
            return take().template get_ref<const std::string&>().c_str();
        } else if constexpr (std::is_pointer_v<Pointee>) {
            return result_room<Pointee>(1);
        } else if constexpr (!requires { sizeof(Pointee); }) {
            return *earlier<Parameter>(); // A handle.
        } else if constexpr (std::same_as<Pointee, scree_move_result> &&
                             std::same_as<Parameter, const Pointee*>) {
            return earlier<Pointee>();
        } else if constexpr (requires { Pointee::capacity; }) {
            return columns<Pointee>(take());
        } else if constexpr (std::same_as<Parameter, const Pointee*>) {
            return taken_ < args_.size() ? input<Pointee>(take()) : nullptr;
        } else {
            return output<Pointee>();
        }
    }

    template <class Value> const Value* input(const Json& json) {
        auto* values = room<Value>(json.is_array() ? json.size() : 1);
        if (!json.is_array()) {
            decode(json, *values);
            return values;
        }
        for (length_ = 0; *length_ < json.size(); ++*length_) {
            decode(json[*length_], values[*length_]);
        }
        return values;
    }

    template <class Value> Value* output() {
        if (taken_ < args_.size()) {
            length_ = take().at("$room").template get<std::size_t>();
            const std::span array(room<Value>(*length_), *length_);
            filled_ = [array] { return encode(array); };
            return array.data();
        }
        if (!line_.contains("result")) {
            length_ = 0;
            return nullptr;
        }
        if constexpr (std::same_as<Value, std::size_t>) {
            if (result_) {
                return &count_; // Of the list before it.
            }
        }
        if (line_["result"].is_array()) {
            length_ = line_["result"].size() + 8;
            auto* list = result_room<Value>(*length_);
            result_ = [this, list] { return encode(std::span(list, count_)); };
            return list;
        }
        auto* value = result_room<Value>(1);
        result_ = [value] { return encode(*value); };
        return value;
    }

    template <class Columns> const Columns* columns(const Json& json) {
        auto* all = room<Columns>(1);
        all->capacity = UINT32_MAX;
        for_each_field(*all, [&]<class Value>(const char* name, Value*& column) {
            const std::uint32_t length = json.at(name).at("$room");
            column = room<Value>(length);
            all->capacity = std::min(all->capacity, length);
        });
        filled_ = [this, all] {
            const auto count = std::min(result_().template get<std::uint32_t>(), all->capacity);
            Json filled;
            for_each_field(*all, [&](auto name, auto* column) {
                filled[name] = encode(std::span(column, count));
            });
            return filled;
        };
        return all;
    }

    const Json& take() { return args_.at(taken_++); }

    template <class Value> Value* earlier() {
        return static_cast<Value*>(results_.at(take().at("$line").template get<int>() - 1).get());
    }

    template <class Value> Value* room(std::size_t count) {
        const auto values = std::make_shared<std::vector<Value>>(count);
        if constexpr (requires { Value::struct_size; }) {
            std::ranges::for_each(*values, [](Value& def) { set_defaults(def); });
        }
        kept_.emplace_back(values, values->data());
        return values->data();
    }

    template <class Value> Value* result_room(std::size_t count) {
        auto* values = room<Value>(count);
        results_.back() = kept_.back();
        return values;
    }

    void check(scree_status status) const {
        if (status < 0 || (status != SCREE_OK && !line_.contains("result"))) {
            throw std::runtime_error("status " + std::to_string(status) + ", " +
                                     scree_last_error());
        }
        if (line_.contains("result")) {
            const bool found = status == SCREE_OK;
            Json result = !result_ ? Json(found ? 1 : 0) : found ? result_() : Json();
            expect("result",
                   line_.value("match", "") == "first" ? Json::array({result.at(0)}) : result);
        }
        if (line_.contains("filled")) {
            Json filled = filled_();
            if (line_.value("match", "") == "any_order") {
                sort_by_id(filled);
            }
            expect("filled", filled);
        }
    }

    void expect(const std::string& key, const Json& got) const {
        if (const std::string within = difference(line_[key], got); !within.empty()) {
            throw std::runtime_error(key + within);
        }
    }

    const Json& line_;
    const Json& args_;
    Results& results_;
    std::size_t taken_ = 0;
    std::optional<std::size_t> length_; ///< Of the array before the next parameter.
    std::size_t count_ = 0;
    std::vector<std::shared_ptr<void>> kept_;
    std::function<Json()> result_;
    std::function<Json()> filled_;
};

int replay(const char* path) {
    const std::map<std::string, void (*)(Call&)> functions{
#define SCREE_FUNCTION(name) {#name, [](Call& call) { call.make(scree_##name); }},
#include "c_functions.inc"
    };
    auto never_called = functions;
    Results results;
    std::ifstream file(path);
    std::string before;
    for (std::string text; std::getline(file, text);) {
        const Json line = Json::parse(text);
        const std::string name = line.at("call");
        try {
            Call call(line, results);
            functions.at(name)(call);
        } catch (const std::exception& error) {
            (void)std::fprintf(stderr, "Line %d, %s (after %s): %s\n",
                               static_cast<int>(results.size()), name.c_str(), before.c_str(),
                               error.what());
            return 1;
        }
        never_called.erase(before = name);
    }
    if (!never_called.empty()) {
        (void)std::fprintf(stderr, "Never replayed: %s\n", never_called.begin()->first.c_str());
        return 1;
    }
    const std::uint64_t hash = *static_cast<std::uint64_t*>(results.rbegin()[1].get());
    std::printf("%d calls, %s\n", static_cast<int>(results.size()), hex(hash).c_str());
    return 0;
}

} // namespace
} // namespace scree::replay

int main(int argc, char** argv) {
    return argc == 2 ? scree::replay::replay(argv[1]) : 2;
}
