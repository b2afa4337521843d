# The functions behind `./run godot` and `./run bench-godot`, and the add-on's zip.

# shellcheck source=core/bindings/find_godot.sh
source "$bindings/find_godot.sh"

godot_include=$work/godot/include

# dump_godot_header FOLDER leaves an equal header alone, so that nothing is compiled again.
dump_godot_header() {
    mkdir -p "$1/new"
    (cd "$1/new" && "$godot" --headless --dump-gdextension-interface >/dev/null)
    cmp -s "$1"/{new/,}gdextension_interface.h || mv "$1/new/gdextension_interface.h" "$1"
    rm -r "$1/new"
}

# copy_addon FOLDER, without libraries. The files keep their times, so Godot does not import again.
copy_addon() {
    rm -rf "$1/addons/scree"
    mkdir -p "$1/addons"
    cp -pR "$bindings/godot/addons/scree" "$1/addons"
}

# add_godot_library FOLDER RUNTIME BUILD puts the library that CMake made in BUILD where
# scree.gdextension says that it is.
add_godot_library() {
    local file addon=$1/addons/scree
    file=$(grep -om1 "bin/$2/[^\"]*" "$addon/scree.gdextension")
    mkdir -p "$addon/bin/$2"
    cp -p "$3"/godot/*scree_godot.* "$addon/$file"
}

# Prints the name of this machine's folder in addons/scree/bin.
host_runtime() {
    case $(uname -sm) in
    'Linux x86_64') echo linux-x64 ;;
    'Linux aarch64') echo linux-arm64 ;;
    'Darwin x86_64') echo osx-x64 ;;
    'Darwin arm64') echo osx-arm64 ;;
    *)
        echo "This builds for Linux and macOS, on x86-64 and arm64, and not for $(uname -sm)." >&2
        return 1
        ;;
    esac
}

# install_addon PROJECT builds the library for this machine, puts the add-on into the project, and
# imports it.
install_addon() {
    local runtime
    runtime=$(host_runtime)
    dump_godot_header "$godot_include"
    build_parts OFF OFF OFF scree_godot -DSCREE_BUILD_LEVELS=OFF -DSCREE_GODOT_INCLUDE="$godot_include"
    copy_addon "$1"
    add_godot_library "$1" "$runtime" "$build"
    announce_addon "$1"
    "$godot" --headless --quiet --path "$1" --import
}

# announce_addon PROJECT. A headless editor crashes as it quits if it has only just discovered an
# extension, whichever that is, so it is told of this one in advance.
announce_addon() {
    local list=$1/.godot/extension_list.cfg extension=res://addons/scree/scree.gdextension
    mkdir -p "$1/.godot"
    grep -qsxF "$extension" "$list" || echo "$extension" >>"$list"
}

# copy_project FROM TO leaves out the add-on, and what Godot has imported.
copy_project() {
    copy_fresh "$1" "$2"
    rm -rf "$2/.godot" "$2/addons/scree"
}

# add_export_preset PROJECT TEMPLATE writes the preset `Linux` over the project's own.
add_export_preset() {
    cat >"$1/export_presets.cfg" <<END
[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
custom_template/release="$2"
binary_format/architecture="$(godot_cpu)"
END
}

# Sets `game` to the command that starts the benchmark's project.
build_godot_benchmark() {
    local template project=$work/godot/bench
    copy_project "$root/bench/bindings/godot" "$project"
    install_addon "$project"
    if template=$(find_godot_template); then
        add_export_preset "$project" "$template"
        rm -rf "$project-game"
        mkdir "$project-game"
        "$godot" --headless --quiet --path "$project" --export-release Linux "$project-game/game"
        game=("$project-game/game")
    else
        echo "There is no release template for Linux, so this runs in the editor's binary."
        echo "Godot's nodes and GDScript are slower there than in an exported game."
        game=("$godot" --path "$project")
    fi
}

# pack_godot FOLDER, once the native libraries are built.
pack_godot() {
    install_packages zip
    local runtime staging=$work/godot/zip
    local addon=$staging/addons/scree
    copy_addon "$staging"
    for runtime in "${runtimes[@]}"; do
        add_godot_library "$staging" "$runtime" "$work/$runtime"
    done
    cp "$root/LICENSE" "$addon"
    without_links "$root/docs/godot.md" >"$addon/README.md"
    package_notices "${native_notices[@]}" >"$addon/THIRD-PARTY-NOTICES"
    rm -f "$staging.zip"
    (cd "$staging" && zip --quiet --recurse-paths -X "$staging.zip" addons)
    mv "$staging.zip" "$1/scree-godot-$version.zip"
}
