# A part of the stage `bindings`: every package reads a level as the C++ library does.

# Copies levels into the current folder, adds some that are wrong, and lists them all.
lay_out_levels() {
    cp -R "$root/tests/bindings/levels" .
    cp -R "$root/tests/levels/fixtures" "$root/tests/bindings/c/garden.tmx" levels
    mkdir levels/wrong
    head -c 300 levels/fixtures/hill.tmx >levels/wrong/cut.tmx
    head -c 300 levels/fixtures/hill.tmj >levels/wrong/cut.tmj
    sed -E 's/(compression="zstd">....)..../\1AAAA/' levels/files/maps/*.tmx >levels/wrong/zstd.tmx
    sed -E 's/(compression="zlib">..)./\1!/' levels/files/maps/*.tmx >levels/wrong/base64.tmx
    sed 's/tilewidth="16"/tilewidth="1e9"/' levels/garden.tmx >levels/wrong/vast.tmx
    printf '\377\376\0\330#\0' >levels/wrong/utf16.txt
    truncate --size 0 levels/wrong/empty.csv
    truncate --size 129M levels/wrong/large.csv
    list_levels levels
    printf '%s\n' levels/wrong/missing.tmx levels/wrong
}

# list_levels FOLDER
list_levels() {
    find "$1" -type f -regextype posix-extended -regex '.*\.(tm[xj]|json|ldtkl?|csv|txt)' | sort
}

# expect_report COMMAND... compares what it prints with the library's own report.
expect_report() {
    "$@" >report.txt
    diff expected_report.txt report.txt
    echo "$*: $(grep -c '^hash' report.txt) levels and $(grep -c '^error' report.txt) errors agree"
}

# Leaves that report, of the files in levels.txt.
make_report() {
    "$build/bin/level_report" levels.txt >expected_report.txt
    grep -q '^hash' expected_report.txt && grep -q '^error' expected_report.txt
}

check_levels() {
    lay_out_levels >levels.txt
    make_report
    expect_report node browsers.mjs chromium levels/in_browser.mjs
    expect_report node browsers.mjs firefox-esr levels/in_browser.mjs

    # A browser cannot search for their projects, so these come after it.
    if [[ -n ${SCREE_REAL_LEVELS:-} ]]; then
        list_levels "$SCREE_REAL_LEVELS" >>levels.txt
        make_report
    fi
    expect_report node levels/in_node.mjs levels.txt
    expect_report run_csharp levels/Report.cs levels.txt
    expect_report run_on_arm levels/report.c levels.txt
    expect_report run_on_windows levels/report.c levels.txt
    node --test-reporter=spec levels/levels.test.mjs
}
