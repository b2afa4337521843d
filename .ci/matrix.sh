# The stage `matrix`: the scripted game must end in one hash, however it is built and run.
# Each row_* function builds one way. Its output holds a line for each game, the hash first.

matrix=$root/build/matrix
rows=(neon gcc_debug thread_sanitizer clang_fast_math gcc_release) # The slowest first.

# build_game ROW TYPE FLAGS [CMAKE OPTION...] builds scree as a subproject of a game with FLAGS.
build_game() {
    configure -S tests/determinism -B "$matrix/$1" -G Ninja --no-warn-unused-cli \
        -DCMAKE_BUILD_TYPE="$2" -DCMAKE_CXX_FLAGS="$3" -DCMAKE_CXX_FLAGS_DEBUG= \
        -DSCREE_XXHASH_HEADER=/usr/include/xxhash.h -DSCREE_CCACHE=ON "${@:4}"
    cmake --build "$matrix/$1" --parallel "$jobs"
}

# Both versions of xsimd come in as if downloaded: a cross compiler must not see /usr/include.
old_xsimd=(-DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON -DFETCHCONTENT_SOURCE_DIR_SCREE_XSIMD="$matrix/xsimd-old")
new_xsimd=(-DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON -DFETCHCONTENT_SOURCE_DIR_SCREE_XSIMD="$matrix/xsimd-new")

prepare_xsimd() {
    link_xsimd "$matrix/xsimd-old"
    if [[ -d $matrix/xsimd-new/include/xsimd ]]; then
        return
    elif command -v micromamba >/dev/null; then
        micromamba create --yes --quiet --no-deps --prefix "$matrix/xsimd-new" \
            --override-channels --channel conda-forge 'xsimd=14'
    else
        notes+=("NOT TESTED: xsimd 14. It comes from conda-forge, and micromamba is not installed.")
        new_xsimd=("${old_xsimd[@]}")
    fi
}

# expect_game ISA COMMAND... plays, and fails unless that instruction set was used.
expect_game() {
    local output status=0
    output=$("${@:2}") || status=$?
    echo "$output"
    ((status == 0)) && grep -q " $1," <<<"$output"
}

# The build that users get. Also on emulated CPUs: one without AVX, and one with AVX but not AVX2.
row_gcc_release() {
    configure --preset release
    cmake --build --preset release --parallel "$jobs" --target scripted_game
    "$build/bin/scripted_game"
    expect_game sse2 qemu-x86_64 -cpu qemu64,-sse3 "$build/bin/scripted_game" widest
    expect_game sse2 qemu-x86_64 -cpu qemu64,+xsave,+avx "$build/bin/scripted_game" widest
}

row_gcc_debug() {
    build_game gcc_debug Debug '-fno-exceptions -fno-rtti' "${new_xsimd[@]}"
    "$matrix/gcc_debug/scripted_game"
    "$matrix/gcc_debug/survival" memory
    .ci/check-kernel-symbols "$matrix/gcc_debug"

    local message status=0
    message=$(
        ulimit -c 0
        "$matrix/gcc_debug/bad_input" 2>&1
    ) || status=$?
    echo "Without exceptions, bad input exits with $status and prints: $message"
    [[ $status == 134 && $message == *scree:*nan* ]]
}

# ccache cannot tell which CPU -march=native meant.
row_clang_fast_math() {
    build_game clang_fast_math Release '-ffast-math -march=native' \
        -DCMAKE_CXX_COMPILER=clang++ -DSCREE_CCACHE=OFF "${new_xsimd[@]}"
    "$matrix/clang_fast_math/scripted_game"
}

# Also GCC's -ffast-math, and no unwinding at all, where the C API must still survive bad input.
row_thread_sanitizer() {
    build_game thread_sanitizer Debug '-O1 -g1 -fsanitize=thread -ffast-math -fno-exceptions' \
        -DCMAKE_C_FLAGS=-fsanitize=thread -DSCREE_UNWIND=OFF
    "$matrix/thread_sanitizer/survival"
    "$matrix/thread_sanitizer/scripted_game" widest
}

# The core of the NuGet package's library for Arm, which the stage `bindings` then finds built.
row_neon() {
    build_linux_core linux-arm64 aarch64-linux-gnu-g++
    aarch64-linux-gnu-g++ -std=c++20 -O2 -ffp-contract=off -Wall -Wextra -Werror -Icore/include \
        tests/determinism/{game,main}.cpp "$work/linux-arm64-core/core/libscree.a" -pthread \
        -o "$matrix/neon_game"
    expect_game neon qemu-aarch64 -L /usr/aarch64-linux-gnu "$matrix/neon_game"
}

run_row() {
    local started=$SECONDS
    set +e
    (
        set -e
        "row_$1"
    ) >"$matrix/$1.log" 2>&1
    echo "$? $((SECONDS - started))" >"$matrix/$1.result"
}

stage_matrix() {
    local row status seconds hashes notes=() passed=true
    prepare_xsimd
    for row in "${rows[@]}"; do
        while (($(jobs -pr | wc -l) >= jobs)); do wait -n || true; done
        run_row "$row" &
    done
    wait

    for row in "${rows[@]}"; do
        read -r status seconds <"$matrix/$row.result"
        if ((status == 0)); then
            echo "--- $row passed in $seconds s"
        else
            echo "--- $row FAILED"
            passed=false
        fi
        grep -v '^\[[0-9]*/[0-9]*\] ' "$matrix/$row.log" || true
    done
    hashes=$(for row in "${rows[@]}"; do cat "$matrix/$row.log"; done |
        sed -n 's/^\([0-9a-f]\{16\}\) .*/\1/p' | sort -u | wc -l)
    grep -q ' avx512,' "$matrix/gcc_release.log" ||
        notes+=("NOT RUN: the AVX-512 kernels. They were built, but this CPU lacks AVX-512.")
    printf '%s\n' "Different hashes: $hashes" "${notes[@]}"
    $passed && ((hashes == 1))
}
