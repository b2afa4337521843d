# The stage `godot`: unzips the add-on into copies of the projects, outside the checkout, and runs
# them in Godot.

godot_packages=(llvm-19 unzip wine wine64)
godot_checks=$root/.ci/godot
headless=(--headless --fixed-fps 60)
in_window=(xvfb-run --auto-servernum --server-args='-screen 0 1280x720x24')

# run_cleanly COMMAND... fails on any complaint too, since Godot's status tells of few. It leaves
# the output in godot.log, but for what the tests fence off as expected, and Xvfb's lack of V-Sync.
run_cleanly() {
    local status=0
    timeout --kill-after=10 300 "$@" </dev/null >raw.log 2>&1 || status=$?
    sed -e '/^\[expected/,/^expected\]/d' -e '/Could not set V-Sync/,+1d' raw.log >godot.log
    if ((status != 0)) || grep -qE 'ERROR|WARNING|leaked' godot.log; then
        cat godot.log
        echo "$* complained or failed, with status $status"
        return 1
    fi
}

# expect_line PATTERN COMMAND... also requires a whole line that matches.
expect_line() {
    run_cleanly "${@:2}" || return
    local command=${*:2}
    echo -n "${command/"$godot"/godot}: "
    grep -xE "$1" godot.log || {
        cat godot.log
        echo "It should have printed: $1"
        return 1
    }
}

# prepare_project NAME SOURCE [FOLDER NAME] copies and imports it, and checks its scripts. That
# other folder is copied into it.
prepare_project() {
    copy_project "$2" "$1"
    (($# == 2)) || cp -R "$3" "$1/$4"
    unzip -q "$addon_zip" -d "$1"
    announce_addon "$1"
    run_cleanly "$godot" --headless --path "$1" --import
    check_scripts "$1"
}

# check_scripts PROJECT [--unsafe]
check_scripts() {
    expect_line 'All [0-9]+ scripts compile' \
        "$godot" --headless --path "$1" --script "$godot_checks/check_scripts.gd" -- "${@:2}"
}

# export_game PROJECT leaves the program PROJECT-game/game.
export_game() {
    add_export_preset "$1" "$template"
    mkdir "$1-game"
    run_cleanly "$godot" --headless --path "$1" --export-release Linux "$PWD/$1-game/game"
}

# As a user starts: the editor, in its window, finds an add-on that it has not seen.
check_empty_project() {
    unzip -q "$addon_zip" -d empty
    ls empty/addons/scree/{LICENSE,README.md,THIRD-PARTY-NOTICES} >/dev/null
    echo config_version=5 >empty/project.godot
    run_cleanly "${in_window[@]}" "$godot" --audio-driver Dummy --rendering-method gl_compatibility \
        --path empty --import
    expect_line 'The coin fell' "$godot" "${headless[@]}" --path empty --script "$godot_checks/first_game.gd"
    check_scripts empty --unsafe
}

# That check must refuse an untyped variable, and what is a mere warning by default, in an add-on.
check_planted_faults() {
    printf 'extends Node\nvar untyped = 1\n' >empty/addons/scree/untyped.gd
    printf 'extends Node\nvar _unused := 1\n' >empty/addons/scree/unused.gd
    if check_scripts empty >/dev/null || (($(grep -c '^Does not compile' godot.log) != 2)); then
        cat godot.log
        echo "The check of the scripts should have refused untyped.gd and unused.gd"
        return 1
    fi
}

check_tests() {
    local passed='All [0-9]+ tests passed' line
    prepare_project tests "$root/tests/bindings/godot"
    expect_line "$passed" "$godot" "${headless[@]}" --path tests
    expect_line 'All [0-9]+ editor checks passed' "$godot" --headless --editor --path tests -- --check-editor
    expect_line "$passed" "${in_window[@]}" "$godot" --audio-driver Dummy --fixed-fps 60 --path tests \
        -- pictures
    line=$("$build/bin/wide_game" wide_game.jsonl)
    expect_line "$line" "$godot" --headless --path tests --script res://replay.gd -- "$PWD/wide_game.jsonl"
    export_game tests
    expect_line "$passed" tests-game/game "${headless[@]}"
}

# Leaves a picture of each game in build/bindings/godot/pictures.
check_sample() {
    prepare_project sample "$root/demo/godot" "$root/tests/bindings/godot_sample" check
    printf '\n[autoload]\n\nCheck="*res://check/check.gd"\n' >>sample/project.godot
    export_game sample
    expect_line 'sample: ok.*' "${in_window[@]}" sample-game/game --audio-driver Dummy --fixed-fps 60 \
        -- "$work/godot/pictures"
}

check_benchmark() {
    prepare_project bench "$root/bench/bindings/godot"
    expect_line 'Every scene did its job\.' \
        "$godot" "${headless[@]}" --path bench -- --scenes="$build/bin/godot_scenes" --quick
}

# The one check without the zip: it builds the library, and starts the sample in the checkout.
check_run_script() {
    expect_line 'Godot Engine v.*' "$root/run" godot --headless --quit-after 10
}

# check_library FILE FORMAT NEEDS, where NEEDS is a pattern of the libraries that every system has.
check_library() {
    local facts
    facts=$(llvm-readobj-19 --needed-libs "$1")
    grep -qx "Format: $2" <<<"$facts" && ! sed -n 's/^  //p' <<<"$facts" | grep -vxE "$3" || {
        echo "$facts"
        echo "It should be $2, and need no more than $3"
        return 1
    }
}

# check_linux_library FILE FORMAT
check_linux_library() {
    check_library "$1" "$2" 'lib[cm]\.so\.6|ld-linux-.*'
    expect_output scree_godot_init llvm-nm-19 --dynamic --defined-only --just-symbol-name "$1"
    local newest
    newest=$(llvm-readelf-19 --version-info "$1" | grep -oP 'GLIBC_2\.\K\d+' | sort -n | tail -n 1)
    echo "$1 needs glibc 2.$newest"
    ((newest <= 35))
}

# check_macos_library FILE FORMAT. Apple's CPUs run only signed code.
check_macos_library() {
    check_library "$1" "$2" '/usr/lib/libSystem\.B\.dylib|@rpath/libscree_godot\.dylib'
    llvm-objdump-19 --macho --exports-trie "$1" | grep -ow _scree_godot_init
    [[ $2 != *arm64 ]] || llvm-objdump-19 --macho --private-headers "$1" | grep -o LC_CODE_SIGNATURE
}

check_libraries() {
    local bin=empty/addons/scree/bin
    # The files are the ones that Godot will look for.
    diff <(grep -oP 'bin/\K[^"]+' "$bin"/../*.gdextension | sort -u) <(find "$bin" -type f -printf '%P\n' | sort)
    check_linux_library "$bin/linux-x64/libscree_godot.so" elf64-x86-64
    check_linux_library "$bin/linux-arm64/libscree_godot.so" elf64-littleaarch64
    check_macos_library "$bin"/osx-arm64/*.dylib 'Mach-O arm64'
    check_macos_library "$bin"/osx-x64/*.dylib 'Mach-O 64-bit x86-64'
    if [[ $(ls "$bin/osx-arm64") == "$(ls "$bin/osx-x64")" ]]; then
        echo "The libraries for macOS need two names: a universal game has both in one folder."
        return 1
    fi
    check_library "$bin/win-x64/scree_godot.dll" COFF-x86-64 'KERNEL32\.dll|msvcrt\.dll'

    aarch64-linux-gnu-gcc "$godot_checks/load_library.c" "$bin"/linux-arm64/*.so -o load_library
    expect_output loaded qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_BIND_NOW=1 ./load_library
    cp "$bin"/win-x64/*.dll .
    x86_64-w64-mingw32-gcc-posix "$godot_checks/load_library.c" scree_godot.dll -o load_library.exe
    expect_output loaded under_wine load_library.exe
}

stage_godot() {
    install_packages "${godot_packages[@]}"
    find_godot
    template=$(find_godot_template) || {
        echo "$godot has no release template. Install its export templates."
        return 1
    }
    outside=$(mktemp -d)
    trap clean_up EXIT
    configure --preset release
    cmake --build --preset release --parallel "$jobs" --target wide_game godot_scenes
    make_packages_once
    addon_zip=$packages/scree-godot-$version.zip

    cd "$outside"
    # The editor's settings and the games' files stay out of the user's home. ccache's stay in it.
    CCACHE_DIR=$(ccache --get-config cache_dir)
    export CCACHE_DIR
    export XDG_CACHE_HOME=$outside/cache XDG_CONFIG_HOME=$outside/config XDG_DATA_HOME=$outside/data
    check_empty_project
    check_planted_faults
    check_libraries
    check_tests
    check_sample
    check_benchmark
    check_run_script
}
