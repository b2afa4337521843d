# The stage `bindings`: builds the npm and NuGet packages, and uses them outside the checkout.

binding_packages=(chromium clang-tidy-19 python3)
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

# run_csharp SOURCE [ARGUMENT...] makes a project of that one file, in the current folder.
run_csharp() {
    local project
    project=$(mktemp -d csharp.XXXX)
    cp "$1" "$root/tests/bindings/csharp/Program.csproj" "$project"
    dotnet build "$project" --configuration Release --output "$project/out" --verbosity quiet >&2
    dotnet "$project/out/Program.dll" "${@:2}"
}

lint_bindings() {
    local folder
    biome ci --error-on-warnings "${binding_folders[@]}"
    for folder in "${binding_folders[@]}"; do
        dotnet format whitespace "$folder" --folder --verify-no-changes
    done
    clang-tidy-19 --quiet -p "$work/wasm" --line-filter='[{"name":"runtime.cpp"},{"name":"wasm.cpp"}]' \
        core/bindings/js/wasm/runtime.cpp core/src/kernels/isa/wasm.cpp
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

# play_page LINE serves it as a user would, on a port that the system picks.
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
    expect_output "$1" node page.mjs "$url" "$work/page.png"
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
    trap 'rm -rf "$outside"; [[ -z ${server:-} ]] || kill "$server"' EXIT
    configure --preset release
    cmake --build --preset release --parallel "$jobs" --target wide_game wide_game_c scripted_game
    SCREE_X64_CORE=$build/core/libscree.a ./run package "$outside/packages"
    find_dotnet
    lint_bindings
    check_coverage
    build_binding_benchmarks "$outside/packages"

    play_scripted_game
    line=$("$build/bin/wide_game")
    expect_output "$line" "$build/bin/wide_game_c"

    use_packages "$outside/packages" "$outside/game"
    cd "$outside/game"
    cp "$examples/hello.mjs" "$tests"/js/* .
    expect_output "$coins" node hello.mjs
    expect_output "$line" node wide_game.mjs
    node --test-reporter=spec --test ./*.test.mjs
    # What the engine inlines is partly chance, so no garbage may depend on it.
    node --no-turbo-inlining --test-reporter=spec garbage.test.mjs
    play_page "$line"

    expect_output "$coins" run_csharp "$examples/hello.cs"
    expect_output "$line" run_csharp "$tests/csharp/WideGame.cs"
    run_csharp "$tests/csharp/Checks.cs" "$work/generated/layout64.tsv"

    # The package's library for Arm, under the same game in C.
    aarch64-linux-gnu-gcc -I"$root/core/include" "$tests/c/wide_game.c" -o wide_game_arm \
        -L"$work/linux-arm64/native" -lscree_native -Wl,-rpath,"$work/linux-arm64/native"
    expect_output "$line" qemu-aarch64 -L /usr/aarch64-linux-gnu ./wide_game_arm
}
