// Plays the scripted game in every way that this build and this CPU allow. Prints one line for
// each, with the hash first, and fails unless each is the pinned one.
//
// `scripted_game widest` plays once: on the default instruction set, with 5 threads.

#include "flush_to_zero.hpp"
#include "game.hpp"

#include <cinttypes>
#include <cstdio>
#include <string>
#include <string_view>

namespace {

/// A change to the rules or to their rounding changes it. Note that in docs/changelog.md, since
/// replays and peers of two versions then drift apart.
constexpr std::uint64_t pinned_hash = 0x9451873d9a388770;

bool flushes_to_zero() {
    volatile float tiny = 1e-30F;
    tiny = tiny * 1e-10F;
    return tiny == 0;
}

class Runs {
public:
    void play(const scripted::Setup& setup, bool flush = false) {
        if (!scripted::set_flush_to_zero(flush)) {
            return;
        }
        const scripted::Outcome outcome = scripted::play(setup);
        std::printf("%016" PRIx64 " %s, threads: %d%s%s\n", outcome.hash,
                    std::string(scree::isa_name(setup.isa)).c_str(), setup.threads,
                    flush ? ", flush-to-zero" : "", setup.reloads ? "" : ", no reload");
        if (outcome.hash != pinned_hash) {
            fail("that is not the pinned hash");
        }
        for (const std::string_view situation : outcome.never_seen) {
            fail("the script never met: " + std::string(situation));
        }
        if (flushes_to_zero() != flush) {
            fail("scree changed the caller's flush-to-zero mode");
        }
    }

    [[nodiscard]] bool passed() const { return !failed_; }

private:
    void fail(const std::string& why) {
        (void)std::fprintf(stderr, "%s\n", why.c_str());
        failed_ = true;
    }

    bool failed_ = false;
};

} // namespace

int main(int argc, char** argv) {
    const bool widest_only = argc == 2 && std::string_view(argv[1]) == "widest";
    if (argc > 1 && !widest_only) {
        (void)std::fputs("Usage: scripted_game [widest]\n", stderr);
        return 2;
    }

    Runs runs;
    const scree::Isa widest = scree::supported_isas().back();
    runs.play({.isa = widest, .threads = 5});
    if (!widest_only) {
        for (const scree::Isa isa : scree::supported_isas()) {
            runs.play({.isa = isa, .reloads = isa != scree::Isa::scalar});
        }
        runs.play({.isa = widest, .threads = 2}, true);
    }
    return runs.passed() ? 0 : 1;
}
