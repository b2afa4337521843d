# The functions behind `./run package` and `./run web`. Sources are copied to build/bindings and
# built there, beside the generated files and the tools.

bindings=$root/core/bindings
work=$root/build/bindings
version=$(sed -n 's/^project(scree VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")

js_packages=(ccache cmake ninja-build libxxhash-dev clang-19 lld-19 libc++-19-dev-wasm32
    libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32 wasi-libc)
native_packages=(g++ libxsimd-dev g++-mingw-w64-x86-64-posix g++-aarch64-linux-gnu)
native_notices=(libxxhash-dev libxsimd-dev mingw-w64-common libc++-19-dev-wasm32)
runtimes=(linux-x64 linux-arm64 win-x64 osx-arm64 osx-x64)

# shellcheck source=core/bindings/libraries.sh
source "$bindings/libraries.sh"
# shellcheck source=core/bindings/godot.sh
source "$bindings/godot.sh"

export PATH=$work/node_modules/.bin:$PATH

# copy_fresh FROM TO
copy_fresh() {
    rm -rf "$2"
    mkdir -p "$(dirname "$2")"
    cp -R "$1" "$2"
}

# In a package, the other pages of the manual are not there to link to.
without_links() {
    sed -E 's/\[([^]]+)\]\([^)]+\)/\1/g' "$1"
}

# link_xsimd FOLDER lays Debian's out as if downloaded: a cross compiler must not see /usr/include.
link_xsimd() {
    mkdir -p "$1/include"
    ln -sfn /usr/include/xsimd "$1/include/xsimd"
}

# configure_cross SOURCE BUILD [OPTION...]
configure_cross() {
    link_xsimd "$work/xsimd"
    cmake -S "$1" -B "$2" -G Ninja --log-level=WARNING --no-warn-unused-cli \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DSCREE_CCACHE=ON \
        -DSCREE_GENERATED="$work/generated" -DSCREE_XXHASH_HEADER=/usr/include/xxhash.h \
        -DSCREE_WARNINGS_AS_ERRORS="${SCREE_WARNINGS_AS_ERRORS:-OFF}" \
        -DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON -DFETCHCONTENT_SOURCE_DIR_SCREE_XSIMD="$work/xsimd" \
        -DSCREE_LIBRARIES="$libraries" "${@:3}" >/dev/null
}

generate_declarations() {
    install_packages "${js_packages[@]}"
    command -v npm >/dev/null || install_packages nodejs npm
    mkdir -p "$work"
    cp "$bindings"/{package,tsconfig}.json "$work"
    if ! cmp -s "$bindings/package-lock.json" "$work/installed-lock.json"; then
        cp "$bindings/package-lock.json" "$work"
        npm ci --prefix "$work" --no-audit --no-fund
        cp "$bindings/package-lock.json" "$work/installed-lock.json"
    fi
    copy_fresh "$bindings/generator" "$work/generator"
    tsc --project "$work/generator"
    node "$work/generator/generate.js" "$root" "$work/generated"
}

# embed_module NAME FILE writes NAME.wasm as a script.
embed_module() {
    echo "export const base64: string = \"$(base64 --wrap=0 "$work/wasm/$1.wasm")\";" \
        >"$work/js/src/generated/$2"
}

# build_js [ZIG_LIBRARY] leaves the npm package's scripts in $work/js/dist. The loaders are among
# them only with that argument.
build_js() {
    configure_cross "$bindings/js/wasm" "$work/wasm" --toolchain toolchain.cmake \
        -DSCREE_ZIG_LIBRARY="${1:-}"
    cmake --build "$work/wasm" --parallel "$jobs"
    copy_fresh "$bindings/js" "$work/js"
    mkdir "$work/js/src/generated"
    cp "$work"/generated/*.ts "$work/js/src/generated"
    embed_module scree binary.ts
    if (($# > 0)); then
        embed_module levels levels_binary.ts
    else
        rm -r "$work/js/src/levels"
    fi
    tsc --project "$work/js"
}

# pack_js FOLDER
pack_js() {
    build_js "$zig_library"
    cp "$root/LICENSE" "$work/js"
    without_links "$root/docs/javascript.md" >"$work/js/README.md"
    notices libxxhash-dev wasi-libc libc++-19-dev-wasm32 >"$work/js/THIRD-PARTY-NOTICES"
    (cd "$work/js" && npm pkg set version="$version")
    npm pack "$work/js" --pack-destination "$1" --silent >/dev/null
}

# build_linux_core RUNTIME COMPILER leaves the static library in $work/RUNTIME-core/core.
build_linux_core() {
    configure_cross "$root" "$work/$1-core" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_CXX_COMPILER="$2" \
        -DSCREE_BUILD_{LEVELS,DEMO,TESTS,BENCH}=OFF
    cmake --build "$work/$1-core" --parallel "$jobs"
}

# build_linux_native RUNTIME COMPILER [CORE], where CORE is a libscree.a that is built already.
build_linux_native() {
    [[ -n ${3:-} ]] || build_linux_core "$1" "$2"
    build_native "$1" Linux "${2/g++/gcc}" "$2" -DSCREE_CORE="${3:-$work/$1-core/core/libscree.a}"
}

# wrap_zig FILE ARGUMENT... makes a program of one of Zig's commands.
wrap_zig() {
    printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "$zig" "${@:2}")" >"$1"
    chmod +x "$1"
}

# build_macos_native RUNTIME CPU [FLAG...]
build_macos_native() {
    local tools=$work/$1/tools flags=(-target "$2-macos.11.0" -g0 "${@:3}")
    mkdir -p "$tools"
    wrap_zig "$tools/cc" cc "${flags[@]}"
    wrap_zig "$tools/c++" c++ "${flags[@]}"
    wrap_zig "$tools/ar" ar
    wrap_zig "$tools/ranlib" ranlib
    build_native "$1" Darwin "$tools/cc" "$tools/c++" -DCMAKE_AR="$tools/ar" \
        -DCMAKE_RANLIB="$tools/ranlib" -DCMAKE_INSTALL_NAME_TOOL=/bin/false
}

# build_native RUNTIME SYSTEM C_COMPILER C++_COMPILER [OPTION...]
build_native() {
    configure_cross "$bindings/native" "$work/$1" -DCMAKE_SYSTEM_NAME="$2" \
        -DCMAKE_C_COMPILER="$3" -DCMAKE_CXX_COMPILER="$4" -DSCREE_GODOT_INCLUDE="$godot_include" \
        "${@:5}"
    cmake --build "$work/$1" --parallel "$jobs"
}

# Leaves the NuGet package's library in $work/RUNTIME/native, and the add-on's in $work/RUNTIME/godot.
build_native_libraries() {
    install_packages "${native_packages[@]}"
    dump_godot_header "$godot_include"
    build_linux_native linux-x64 x86_64-linux-gnu-g++ "${SCREE_X64_CORE:-}"
    build_linux_native linux-arm64 aarch64-linux-gnu-g++
    build_native win-x64 Windows x86_64-w64-mingw32-{gcc,g++}-posix
    build_macos_native osx-arm64 aarch64
    build_macos_native osx-x64 x86_64 -mevex512 # Zig leaves that out of -mavx512f.
}

# pack_csharp FOLDER, once the native libraries are built.
pack_csharp() {
    find_dotnet
    copy_fresh "$bindings/csharp" "$work/csharp"
    local runtime project=$work/csharp/Scree
    for runtime in "${runtimes[@]}"; do
        copy_fresh "$work/$runtime/native" "$project/runtimes/$runtime/native"
    done
    cp "$work/generated/Native.g.cs" "$root/LICENSE" "$project"
    without_links "$root/docs/csharp.md" >"$project/README.md"
    notices "${native_notices[@]}" >"$project/THIRD-PARTY-NOTICES"
    dotnet pack "$project" --output "$1" --verbosity quiet -p:Version="$version"
}

# make_packages FOLDER
make_packages() {
    mkdir -p "$1"
    local folder
    folder=$(cd "$1" && pwd)
    generate_declarations
    get_loader_libraries
    find_zig
    find_godot
    pack_js "$folder"
    build_native_libraries
    pack_csharp "$folder"
    pack_godot "$folder"
    echo "Wrote scree-$version.tgz, Scree.$version.nupkg and scree-godot-$version.zip into $folder"
}

# Leaves the whole site in $work/web/site. The package must have been built.
build_page() {
    copy_fresh "$root/demo/web" "$work/web"
    mkdir "$work/web/node_modules"
    ln -s "$work/js" "$work/web/node_modules/scree"
    tsc --project "$work/web"
    cp "$work"/web/{index.html,style.css} "$work/web/site"
    cp -R "$work/js/dist" "$work/web/site/scree"
}

# use_packages PACKAGES FOLDER makes the folder a place where projects find the two packages.
use_packages() {
    rm -rf "$2"
    mkdir -p "$2"
    cp "$bindings"/{tsconfig.json,csharp/Directory.Build.props,csharp/nuget.config} "$2"
    echo '{ "type": "module" }' >"$2/package.json"
    npm install --prefix "$2" --offline --no-audit --no-fund --silent "$1/scree-$version.tgz"
    ln -s "$work/node_modules/@types" "$2/node_modules"
    # A cache of its own, or NuGet would keep an earlier package of the same version.
    export NUGET_PACKAGES=$2/nuget RestoreSources=$1
}

# Leaves the programs that `./run bench-bindings` compares in $work/bench.
build_binding_benchmarks() {
    use_packages "$1" "$work/bench"
    cp -R "$root"/bench/bindings/{js,csharp} "$work/bench"
    tsc --project "$work/bench/js"
    dotnet build "$work/bench/csharp" --configuration Release --output "$work/bench/csharp/out" \
        --verbosity quiet
}
