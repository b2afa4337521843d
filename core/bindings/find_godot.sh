# Finds a Godot that can run the add-on, or on Debian unpacks one into build/bindings.

oldest_godot=4.5

# godot_version PROGRAM prints such as 4.6.3.stable, or nothing if it is no Godot.
godot_version() {
    { "$1" --headless --version </dev/null 2>/dev/null || true; } |
        sed -n -E 's/^([0-9]+\.[0-9]+(\.[0-9]+)?\.[a-z0-9]+(\.mono)?)\..*/\1/p'
}

# is_recent_godot PROGRAM, which says what is wrong if not.
is_recent_godot() {
    local found major minor
    found=$(godot_version "$1")
    if [[ -z $found ]]; then
        echo "$1 does not run as Godot: it prints no version." >&2
        return 1
    fi
    IFS=. read -r major minor _ <<<"$found"
    if ((major * 100 + minor < ${oldest_godot%.*} * 100 + ${oldest_godot#*.})); then
        echo "$1 is Godot $found, and the add-on needs $oldest_godot or later." >&2
        return 1
    fi
}

explain_godot() {
    echo "Get Godot $oldest_godot or later from https://godotengine.org/download, and put it on the"
    echo "path as \`godot\`, or set GODOT to the program (on macOS, Godot.app/Contents/MacOS/Godot)."
}

# download_godot FOLDER leaves the packages, with all that they depend on, in FOLDER/archives.
download_godot() {
    local mirror
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
    start_private_apt "$1" <<<"deb ${mirror:-http://deb.debian.org/debian} sid main"
    private_apt "$1" install --yes --download-only --no-install-recommends \
        godot godot-template-release
}

# unpack_godot FOLDER. Only Debian's unstable suite has Godot 4, and its programs need that suite's
# C library, so they are pointed at a copy of it. That ties them to the folder, whose name is
# written last, into the file `unpacked`.
unpack_godot() {
    [[ $(cat "$1/unpacked" 2>/dev/null) != "$1" ]] || return 0
    install_packages patchelf
    echo "Unpacking Godot from Debian's unstable suite into $1"
    rm -f "$1/unpacked"
    rm -rf "$1"
    download_godot "$1/apt"
    mkdir "$1/root"
    # Drawing goes through the system's Mesa, so this suite's is left out, with its compiler.
    find "$1/apt/archives" -name '*.deb' ! -name 'mesa-*' ! -name 'libllvm*' ! -name 'libz3*' -print0 |
        xargs -0 -P "$jobs" -I {} dpkg-deb --extract {} "$1/root"
    rm -r "$1/apt"

    local program folder
    folder=$(dirname "$1"/root/usr/lib/*/libc.so.6)
    for program in "$1"/root/usr/bin/godot{,-template-release}; do
        patchelf --set-interpreter "$folder"/ld-linux*.so.? --force-rpath \
            --set-rpath "$folder:$folder/pulseaudio" "$program"
        # libpulse would search the system's folder for this one, unless it is loaded already.
        patchelf --add-needed "$(basename "$folder"/pulseaudio/libpulsecommon-*.so)" "$program"
    done
    is_recent_godot "$1/root/usr/bin/godot"
    echo "$1" >"$1/unpacked"
}

# Sets `godot`, to a full path.
find_godot() {
    godot=$(command -v "${GODOT:-godot}") || godot=
    [[ -z $godot || $godot == /* ]] || godot=$PWD/$godot
    if [[ -n $godot ]]; then
        ! is_recent_godot "$godot" || return 0
    elif [[ -n ${GODOT:-} ]]; then
        echo "GODOT is $GODOT, which is not a program." >&2
    fi
    if [[ -n ${GODOT:-} ]] || ! grep -qsx ID=debian /etc/os-release; then
        explain_godot >&2
        exit 1
    fi
    mkdir -p "$work"
    (
        flock 9 # Two of CI's stages may ask at once.
        unpack_godot "$work/godot-unpacked"
    ) 9>"$work/godot.lock"
    godot=$work/godot-unpacked/root/usr/bin/godot
}

# Prints the release template for Linux that goes with `godot`: Debian's, or the one that the editor
# downloads. It fails if there is none.
find_godot_template() {
    local template downloads=${XDG_DATA_HOME:-$HOME/.local/share}/godot/export_templates
    for template in "$godot-template-release" \
        "$downloads/$(godot_version "$godot")/linux_release.$(godot_cpu)"; do
        if [[ $(uname -s) == Linux && -f $template ]]; then
            echo "$template"
            return
        fi
    done
    return 1
}

# This machine's, as Godot names it.
godot_cpu() {
    uname -m | sed s/aarch64/arm64/
}
