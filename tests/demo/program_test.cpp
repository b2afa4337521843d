#include "stages/site.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace {

using testing::HasSubstr;
using testing::Not;

struct Result {
    int status = 0;
    std::string out;
    std::string errors;
};

/// Runs scree-demo as a user would, in an empty folder.
class DemoProgram : public testing::Test {
protected:
    void SetUp() override { std::filesystem::create_directories(folder_); }
    void TearDown() override { std::filesystem::remove_all(folder_); }

    [[nodiscard]] std::string path(const std::string& name) const { return folder_ / name; }

    void write(const std::string& name, const std::string& text) const {
        std::ofstream(path(name)) << text;
    }

    [[nodiscard]] std::string read(const std::string& name) const {
        std::ostringstream text;
        text << std::ifstream(path(name), std::ios::binary).rdbuf();
        return text.str();
    }

    /// `$DEMO` is the program, and there is no display.
    [[nodiscard]] Result shell(const std::string& script) const {
        const std::string command = "cd '" + folder_.string() +
                                    "' && unset DISPLAY && export DEMO='" SCREE_DEMO_PROGRAM
                                    "' && (" +
                                    script + ") >out 2>errors";
        const int status = std::system(command.c_str());
        return {WEXITSTATUS(status), read("out"), read("errors")};
    }

    [[nodiscard]] Result run(const std::string& flags) const { return shell("\"$DEMO\" " + flags); }

    /// Under an X server of its own. The OpenGL driver leaks, which is none of the demo's doing.
    [[nodiscard]] Result under_xvfb(const std::string& script) const {
        write("script", script);
        return shell("ASAN_OPTIONS=detect_leaks=0 xvfb-run -a -s '-screen 0 800x600x24 -noreset' "
                     "timeout 100 sh -e script");
    }

    [[nodiscard]] bool installed(const std::string& program) const {
        return shell("command -v " + program).status == 0;
    }

    /// The pixels of a .bmp file as 0xRRGGBB.
    [[nodiscard]] std::vector<int> picture(const std::string& name) const {
        const std::string bytes = read(name);
        const auto number = [&](std::size_t offset, int size) {
            int value = 0;
            while (size-- > 0) {
                value = value << 8 | static_cast<unsigned char>(bytes.at(offset + size));
            }
            return value;
        };
        std::vector<int> pixels;
        for (std::size_t at = number(10, 3); at < bytes.size(); at += number(28, 2) / 8) {
            pixels.push_back(number(at, 3));
        }
        return pixels;
    }

private:
    std::filesystem::path folder_ =
        std::filesystem::temp_directory_path() / ("scree-demo-test-" + std::to_string(getpid()));
};

bool alike(int a, int b) {
    const auto near = [&](int shift) {
        return std::abs((a >> shift & 255) - (b >> shift & 255)) < 8;
    };
    return near(0) && near(8) && near(16);
}

/// Items and actors are, while the sky and the rock are not.
bool is_vivid(int color) {
    const auto [low, high] = std::minmax({color & 255, color >> 8 & 255, color >> 16});
    return high - low > 90;
}

TEST_F(DemoProgram, DrawsEachSceneInAWindowAsItDoesWithoutOne) {
    if (!installed("xvfb-run")) {
        GTEST_SKIP() << "needs xvfb-run";
    }
    const Result result = under_xvfb(R"(
        for scene in mine rain fountain vacuum barrage platforms methods loot dungeon endless; do
            flags="--scene $scene --items 3000 --steps 8 --size 640x360"
            "$DEMO" $flags --screenshot $scene.bmp
            "$DEMO" $flags --screenshot $scene-headless.bmp --headless
        done)");
    ASSERT_EQ(result.status, 0) << result.out << result.errors;
    EXPECT_THAT(result.out + result.errors, Not(HasSubstr("no display")));

    for (const std::string scene : {"mine", "rain", "fountain", "vacuum", "barrage", "platforms",
                                    "methods", "loot", "dungeon", "endless"}) {
        SCOPED_TRACE(scene);
        const std::vector<int> window = picture(scene + ".bmp");
        const std::vector<int> headless = picture(scene + "-headless.bmp");
        ASSERT_EQ(window.size(), 640U * 360);
        ASSERT_EQ(headless.size(), window.size());

        // Rows run upwards. These lie between the overlay's parts, so they show only the world.
        constexpr int first = 640 * 45;
        constexpr int last = 640 * 260;
        int edges = 0;
        int different = 0;
        for (int index = first; index < last; ++index) {
            edges +=
                alike(window[index], window[index - 1]) && alike(window[index], window[index - 640])
                    ? 0
                    : 1;
            different += alike(window[index], headless[index]) ? 0 : 1;
        }
        EXPECT_GT(edges, 1000);
        EXPECT_GT(std::count_if(window.begin() + first, window.begin() + last, is_vivid), 20);
        EXPECT_LT(different, edges / 2);
    }
}

TEST_F(DemoProgram, AnswersRealKeys) {
    if (!installed("xvfb-run") || !installed("xdotool")) {
        GTEST_SKIP() << "needs xvfb-run and xdotool";
    }
    const Result result = under_xvfb(R"(
        "$DEMO" --scene methods --size 640x360 &
        window=$(xdotool search --sync --onlyvisible --name '^scree$')
        xdotool windowfocus --sync $window key p 5 plus i t n n Escape
        wait $!)");
    ASSERT_EQ(result.status, 0) << result.out << result.errors;
    EXPECT_THAT(result.out, HasSubstr("scene: platforms\nsteps: 2\nitems: 2,000\n"));
    EXPECT_THAT(result.out, HasSubstr("isa: scalar\nthreads: 2\n"));
}

TEST_F(DemoProgram, OpensItsWindowFullyOnTheScreen) {
    if (!installed("xvfb-run") || !installed("xdotool")) {
        GTEST_SKIP() << "needs xvfb-run and xdotool";
    }
    const Result result = under_xvfb(R"(
        for size in 640x360 1280x720; do
            "$DEMO" --scene methods --size $size >/dev/null &
            window=$(xdotool search --sync --onlyvisible --name '^scree$')
            for try in $(seq 50); do
                xdotool getwindowgeometry $window | grep -qE 'Position: (80,120|0,0) ' && break
                sleep 0.1
            done
            xdotool getwindowgeometry $window windowfocus --sync $window key Escape
            wait $!
        done)");
    ASSERT_EQ(result.status, 0) << result.out << result.errors;
    EXPECT_THAT(result.out, testing::ContainsRegex("Position: 80,120[^G]*Geometry: 640x360"));
    EXPECT_THAT(result.out, testing::ContainsRegex("Position: 0,0[^G]*Geometry: 800x600"));
}

TEST_F(DemoProgram, SaysSoAndEndsWithoutADisplay) {
    for (const std::string display : {"", "DISPLAY= ", "DISPLAY=no-such-display "}) {
        const Result result = shell(display + "\"$DEMO\" --scene methods");
        EXPECT_EQ(result.status, 0);
        EXPECT_THAT(result.errors, HasSubstr("no display"));
        EXPECT_THAT(result.out, HasSubstr("steps: 300\n"));
    }
    EXPECT_EQ(run("--steps 1 --size 320x200 --screenshot shot.png").status, 0);
    EXPECT_EQ(read("shot.png").substr(1, 3), "PNG");
}

TEST_F(DemoProgram, HeadlessRunsDependOnTheSeedAlone) {
    const auto hash = [&](const std::string& flags) {
        const Result result = run("--headless --items=2000 --steps 90 " + flags);
        EXPECT_EQ(result.errors, "");
        EXPECT_THAT(result.out, testing::ContainsRegex("collected: [1-9].*physics: [0-9.]+ ms"));
        return result.out.substr(result.out.find("hash"));
    };
    const std::string first = hash("--seed 5");
    EXPECT_EQ(hash("--seed 5 --isa scalar --threads 3"), first);
    EXPECT_NE(hash("--seed 6"), first);
}

TEST_F(DemoProgram, RefusesBadInputInOneLine) {
    write("ragged.csv", "1,2,3\n1,2\n");
    std::filesystem::create_directory(path("folder.png"));
    const std::vector<std::pair<std::string, std::string>> cases{
        {"--fast", "not expected: --fast"},
        {"--items", "--items: 1 required NUMBER missing"},
        {"--level --headless", "--level: takes a name, not '--headless'"},
        {"--seed -1", "not '-1'"},
        {"--scene horde --items 100001", "at most 100000"},
        {"--scene crowd --plain-loop", "not for crowd"},
        {"--items -1", "from 0 to 10000000, not '-1'"},
        {"--items 10k", "not '10k'"},
        {"--scene crowd --items 2000000", "at most 1000000"},
        {"--threads 0", "from 1 to 256"},
        {"--scene moon", "one of mine, dungeon"},
        {"--isa mmx", "this CPU runs: scalar"},
        {"--size 800", "such as 1280x720"},
        {"--debug=yes", "takes no value"},
        {"--layer Walls", "--layer requires --level"},
        {"--scene rain --level ragged.csv", "not in rain"},
        {"--level missing.tmx", "missing.tmx"},
        {"--level ragged.csv", "ragged.csv"},
        {"--screenshot shot.gif", "ends in .png"},
        {"--screenshot missing/shot.png", "folder that exists"},
        {"--headless --steps 0 --size 320x200 --screenshot folder.png", "cannot write folder.png"},
    };
    for (const auto& [flags, message] : cases) {
        const Result result = run(flags);
        EXPECT_EQ(result.status, 1) << flags;
        EXPECT_THAT(result.errors, HasSubstr(message));
        EXPECT_EQ(std::count(result.errors.begin(), result.errors.end(), '\n'), 1) << result.errors;
        EXPECT_EQ(result.out, "") << flags;
    }
}

TEST_F(DemoProgram, HelpListsTheFlags) {
    const Result result = run("--help");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.out, HasSubstr("--screenshot FILE"));
}

#ifdef SCREE_DEMO_HAS_LEVELS
TEST_F(DemoProgram, PlaysALayerFromItsMarkerAndPrintsWarnings) {
    write("level.tmx",
          R"(<map orientation="orthogonal" width="4" height="2" tilewidth="32" tileheight="32">
        <tileset firstgid="1" source="absent.tsx"/>
        <layer name="Back" width="4" height="2"><data encoding="csv">1,1,1,1,1,1,1,1</data></layer>
        <layer name="Front" width="4" height="2"><data encoding="csv">0,0,0,0,1,1,1,1</data></layer>
        <objectgroup><object name="PlayerStart" x="100" y="8"><point/></object></objectgroup>
        </map>)");
    EXPECT_THAT(run("--level level.tmx").errors, HasSubstr("Front"));
    const Result result = run("--level level.tmx --layer Front --items 500 --headless --steps 60");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.errors, testing::ContainsRegex("warning: .*absent.tsx"));
    EXPECT_THAT(result.out, testing::ContainsRegex("collected: [1-9]"));

    const demo::Site site = demo::load_site({.file = path("level.tmx"), .layer = "Front"});
    EXPECT_EQ(site.tiles.tile_size(), (scree::Vec2{16, 16}));
    EXPECT_EQ(site.start, (scree::Vec2{50, 4}));

    EXPECT_THAT(run("--level level.tmx --one-way-layer Ledges").errors, HasSubstr("Ledges"));
    EXPECT_EQ(demo::load_site({.file = path("level.tmx"), .one_way_layer = "Back"}).tiles.get({}),
              scree::Tile::one_way());
}
#endif

} // namespace
