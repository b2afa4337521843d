# Gets the compilers and libraries that the packages are built from, into build/bindings.

libraries=$work/libraries
loader_headers=(nlohmann-json3-dev libboost-dev libfast-float-dev libutfcpp-dev)
loader_sources=(pugixml zlib libzstd)

# private_apt FOLDER ARGUMENT... is apt-get with its sources and all its state in that folder, so
# that the system's stay as they are. It needs no root, and takes nothing to be installed.
private_apt() {
    apt-get -qq -o "Dir::State=$1" -o "Dir::State::status=$1/status" -o "Dir::Cache=$1" \
        -o "Dir::Log=$1" -o "Dir::Etc::sourcelist=$1/sources.list" \
        -o "Dir::Etc::sourceparts=$1/none" -o "Dir::Etc::preferencesparts=$1/none" \
        -o "Dir::Etc::preferences=$1/preferences" -o "APT::Sandbox::User=$(id -un)" "${@:2}"
}

# start_private_apt FOLDER reads the lines of a sources.list, and gets their lists.
start_private_apt() {
    mkdir -p "$1"/{lists/partial,archives/partial,none}
    touch "$1/status"
    cat >"$1/sources.list"
    private_apt "$1" update --error-on=any
}

# The loaders' three compiled libraries, as the system's source packages, and links to the
# header-only ones: a cross compiler must not see the rest of /usr/include.
get_loader_libraries() {
    install_packages dpkg-dev "${loader_headers[@]}"
    [[ ! -d $libraries/include ]] || return 0
    rm -rf "$libraries"
    local name codename
    codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        "Created-By: Packages" "Codename: $codename" | sort -u | start_private_apt "$libraries/apt"
    (
        cd "$libraries/apt"
        for name in "${loader_sources[@]}"; do
            private_apt "$PWD" source --download-only "$name"
            dpkg-source --extract --no-check --no-copy "$name"_*.dsc "../$name" >/dev/null
        done
    )
    mkdir "$libraries/include"
    ln -s /usr/include/{boost,fast_float,nlohmann,utf8cpp/*} "$libraries/include"
}

# get_from_conda FOLDER PACKAGE WHAT
get_from_conda() {
    if ! command -v micromamba >/dev/null; then
        echo "The packages need $3. Install it, or micromamba." >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "$2"
}

# Puts `dotnet` on the path: the system's, or else conda-forge's.
find_dotnet() {
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
    command -v dotnet >/dev/null && return
    export DOTNET_ROOT=$work/dotnet/lib/dotnet
    [[ -x $DOTNET_ROOT/dotnet ]] ||
        get_from_conda "$work/dotnet" 'dotnet-sdk=8' 'the .NET SDK 8 or later'
    PATH=$DOTNET_ROOT:$PATH
}

# Sets `zig` and `zig_library`. Zig compiles for macOS, and has the source of LLVM's C++ runtime.
find_zig() {
    zig=$(command -v zig) || zig=$work/zig/bin/zig
    [[ -x $zig ]] || get_from_conda "$work/zig" 'zig=0.15' 'Zig 0.15'
    zig_library=$(cd / && "$zig" env | sed -n 's/^ *\.lib_dir = "\(.*\)",$/\1/p')
    zig_library=$(cd / && realpath "$zig_library")
}

# package_notices PACKAGE... prints the licences of those of Debian's packages.
package_notices() {
    local name
    for name in "$@"; do
        printf '==== %s\n\n' "$name"
        cat "/usr/share/doc/$name/copyright"
    done
}

# notices PACKAGE... is the same for a binary that also holds the loaders' libraries.
notices() {
    local name
    package_notices "$@" "${loader_headers[@]}"
    for name in "${loader_sources[@]}"; do
        printf '==== %s\n\n' "$name"
        cat "$libraries/$name/debian/copyright"
    done
}
