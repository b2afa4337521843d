#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <map>
#include <string_view>

namespace scree::test {

/// How often each situation arose.
class Situations {
public:
    void note(std::string_view name, bool arose = true) { counts_[name] += arose ? 1 : 0; }

    void expect(int least, std::initializer_list<std::string_view> names) {
        for (const std::string_view name : names) {
            EXPECT_GT(counts_[name], least) << "too rare: " << name;
        }
    }

private:
    std::map<std::string_view, int> counts_;
};

} // namespace scree::test
