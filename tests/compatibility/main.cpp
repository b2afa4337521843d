// Frozen: a program written against release 0.1. Never edit it to make a change pass.
//
// It uses every public name, in the ways that an addition could break. Aggregates are filled by
// position and by name, which pins the order of their fields. Those that may never grow are taken
// apart by structured bindings. Each function's address is taken with `auto`, which a new overload
// would make ambiguous.

#include "check.hpp"

#include <cstdio>

namespace {
int failures = 0;
} // namespace

void old::check(bool passed, const char* text, const char* file, int line) {
    if (!passed) {
        std::printf("%s:%d: %s\n", file, line, text);
        ++failures;
    }
}

int main() {
    old::use_geometry();
    old::use_tiles();
    old::use_bodies();
    old::use_items();
    old::use_world();
#ifdef LEVEL_FILES
    old::use_levels();
#endif
    return failures == 0 ? 0 : 1;
}
