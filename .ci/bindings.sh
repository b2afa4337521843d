# The stage `bindings`: builds the npm and NuGet packages, and uses them outside the checkout.

binding_packages=(chromium firefox-esr wine wine64 clang-tidy-19 llvm-19 python3 unzip)
binding_folders=(core/bindings bench/bindings demo/web docs/examples tests/bindings)

# expect_output TEXT COMMAND...
expect_output() {
    local output
    output=$("${@:2}")
    echo "${*:2}: $output"
    [[ $output == "$1" ]] || {
        echo "It should have printed: $1"
        return 1
    }
}

# run_csharp SOURCE [ARGUMENT...] makes a project of that file or folder, in the current folder.
run_csharp() {
    local project
    project=$(mktemp -d csharp.XXXX)
    cp -R "$1" "$root/tests/bindings/csharp/Program.csproj" "$project"
    dotnet build "$project" --configuration Release --output "$project/out" --verbosity quiet >&2
    dotnet "$project/out/Program.dll" "${@:2}"
}

# expect_in_browsers TEXT MODULE, where the module lies in the current folder, which is served.
expect_in_browsers() {
    expect_output "$1" node browsers.mjs chromium "$2"
    expect_output "$1" node browsers.mjs firefox-esr "$2"
}

# link_to_native RUNTIME PROGRAM C_COMPILER SOURCE [OPTION...] builds C or C++ against the NuGet
# package's library. Of /usr/include, a cross compiler may see only the JSON library.
link_to_native() {
    local compiler=("$3" -std=c99)
    [[ $4 == *.c ]] || compiler=("${3/gcc/g++}" -std=c++20)
    mkdir -p include
    ln -sfn /usr/include/nlohmann include/nlohmann
    "${compiler[@]}" -O1 -ffp-contract=off -Wall -Wextra -Werror -DSCREE_SHARED -isystem include \
        -I"$root/core/include" -I"$root/core/levels/include" -I"$build/tests/bindings/replay" \
        "${@:4}" -o "$2" "$work/$1"/native/*scree_native.*
}

# run_on_arm SOURCE [ARGUMENT...]
run_on_arm() {
    link_to_native linux-arm64 arm_program aarch64-linux-gnu-gcc "$1" &&
        qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$work/linux-arm64/native" \
            ./arm_program "${@:2}"
}

# run_on_windows SOURCE [ARGUMENT...]
run_on_windows() {
    link_to_native win-x64 program.exe x86_64-w64-mingw32-gcc-posix "$1" -static &&
        under_wine program.exe "${@:2}"
}

# under_wine PROGRAM [ARGUMENT...], without the offers to download Mono and Gecko, or menu entries.
under_wine() {
    WINEPREFIX=$scratch/wine WINEPATH=$work/win-x64/native WINEDEBUG=-all DISPLAY='' \
        WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' wine "$@" | tr -d '\r'
}

# The larger game of tests/determinism, which fails unless it ends in its pinned hash. It uses the
# DLL's C++ exports, and each instruction set's kernels.
play_scripted_game_on_windows() {
    link_to_native win-x64 scripted_game.exe x86_64-w64-mingw32-gcc-posix \
        "$root"/tests/determinism/{game,main}.cpp -static
    expect_output "$("$build/bin/scripted_game")" under_wine scripted_game.exe
}

clean_up() {
    [[ ! -d $scratch/wine ]] || WINEPREFIX=$scratch/wine wineserver --kill || true
    [[ -z ${server:-} ]] || kill "$server"
    rm -rf "$outside"
}

# Leaves them in $packages, for this stage and the next. The zip is written last.
make_packages_once() {
    [[ -f $packages/scree-godot-$version.zip ]] ||
        SCREE_X64_CORE=$build/core/libscree.a "$root/run" package "$packages"
}

lint_bindings() {
    local folder
    biome ci --error-on-warnings "${binding_folders[@]}"
    for folder in "${binding_folders[@]}"; do
        dotnet format whitespace "$folder" --folder --verify-no-changes
    done
    clang-tidy-19 --quiet -p "$work/wasm" --header-filter='^$' \
        core/bindings/js/wasm/{runtime,new,levels/no_system}.cpp core/src/kernels/isa/wasm.cpp
}

# The check must pass, and must fail on a copy with names too many in C++ and in C.
check_coverage() {
    node "$work/generator/coverage.js" "$root"
    local copy=$work/forgetful
    copy_fresh core "$copy/core"
    sed -i 's/^    void step(float dt);/    void step(float dt, int parts = 1);\n    void leap();/' "$copy/core/include/scree/world.hpp"
    sed -i 's/^    bool swept = true;/    int mass = 0;\n&/' "$copy/core/include/scree/bodies.hpp"
    sed -i 's/^SCREE_API const char\* scree_last_error(void);/&\nscree_status scree_hop(void);/' \
        "$copy/core/include/scree/scree.h"
    expect_output $'C lacks BodyDef::mass\nC lacks World::step\nC lacks World::leap\nJavaScript lacks scree_hop\nC# lacks scree_hop' \
        bash -c '! node "$0/generator/coverage.js" "$1" 2>&1 >/dev/null' "$work" "$copy"
}

# They cannot be run. Each must be in the package, for its CPU, with every function that C# imports.
check_macos_libraries() {
    local runtime library=$outside/libscree_native.dylib
    for runtime in arm64:arm64 x64:x86_64; do
        unzip -p "$1" "runtimes/osx-${runtime%:*}/native/libscree_native.dylib" >"$library"
        expect_output "${runtime#*:}" bash -c 'llvm-lipo-19 -archs "$0" | xargs' "$library"
        diff <(grep -oP 'EntryPoint = "\K\w+' "$work/generated/Native.g.cs" | sort) \
            <(llvm-objdump-19 --macho --exports-trie "$library" | grep -oP ' _\Kscree_\w+' | sort)
    done
}

# Serves the web demo as a user would, on a port that the system picks.
play_page() {
    "$root/run" web 0 >web.log 2>&1 &
    server=$!
    until url=$(grep -om1 'http://127[0-9.:]*/' web.log); do
        kill -0 "$server" || {
            cat web.log
            return 1
        }
        sleep 1
    done
    ln -s "$work/node_modules/playwright-core" node_modules
    node --test-reporter=spec page.mjs "$url" "$work/page.png"
}

# The larger game of tests/determinism, on the package's own WebAssembly code.
play_scripted_game() {
    clang++-19 --target=wasm32-wasi -std=c++20 -O1 -ffp-contract=off -fwasm-exceptions -Icore/include \
        tests/determinism/{game,main}.cpp core/bindings/js/wasm/runtime.cpp \
        "$work/wasm/scree/core/libscree.a" -Wl,-z,stack-size=1048576 -o "$work/scripted_game.wasm"
    local native wasm
    native=$("$build/bin/scripted_game" widest)
    wasm=$(node --no-warnings tests/bindings/js/wasi.mjs "$work/scripted_game.wasm")
    printf '%s\n' "$native" "$wasm"
    [[ $wasm == "${native%% *} wasm,"* ]]
}

stage_bindings() {
    local line coins='collected 1000 coins' examples=$root/docs/examples tests=$root/tests/bindings
    install_packages "${binding_packages[@]}"
    outside=$(mktemp -d)
    trap clean_up EXIT
    configure --preset release
    cmake --build --preset release --parallel "$jobs" --target wide_game scripted_game level_report
    make_packages_once
    find_dotnet
    lint_bindings
    check_coverage
    check_macos_libraries "$packages/Scree.$version.nupkg"
    build_binding_benchmarks "$packages"

    play_scripted_game

    use_packages "$packages" "$outside/game"
    cd "$outside/game"
    line=$("$build/bin/wide_game" wide_game.jsonl)

    cp -R "$examples/hello.mjs" "$tests"/js/* .
    expect_output "$coins" node hello.mjs
    expect_output "$line" node replay/in_node.mjs
    expect_in_browsers "$line" replay/in_browser.mjs
    check_levels
    run_csharp "$tests/csharp/Checks.cs" "$work/generated/layout64.tsv" # It leaves a save for these:
    node --test-reporter=spec --test ./*.test.mjs
    # What the engine inlines is partly chance, so no garbage may depend on it.
    node --no-turbo-inlining --test-reporter=spec garbage.test.mjs
    play_page

    expect_output "$coins" run_csharp "$examples/hello.cs"
    expect_output "$line" run_csharp "$tests/csharp/replay" wide_game.jsonl

    expect_output "$line" run_on_arm "$tests/replay/replay_in_c.cpp" wide_game.jsonl
    expect_output "$line" run_on_windows "$tests/replay/replay_in_c.cpp" wide_game.jsonl
    run_on_windows "$tests/c/survival.c"
    play_scripted_game_on_windows
}
