# A line `<!-- PATH -->` in the manual promises that the code block after it is a
# verbatim part of that file.

cmake_minimum_required(VERSION 3.22)
file(GLOB pages RELATIVE "${SOURCE}" "${SOURCE}/README.md" "${SOURCE}/docs/*.md")
set(count 0)

foreach(page IN LISTS pages)
    file(READ "${SOURCE}/${page}" rest)
    while(rest MATCHES "<!-- ([a-z]+/[^ ]+) -->(.*)")
        set(example "${CMAKE_MATCH_1}")
        set(rest "${CMAKE_MATCH_2}")
        if(NOT rest MATCHES "^\n+```[a-z]+\n(.*)")
            message(FATAL_ERROR "${page}: no code block follows the mark for ${example}")
        endif()
        set(rest "${CMAKE_MATCH_1}")
        string(FIND "${rest}" "```" length)
        string(SUBSTRING "${rest}" 0 ${length} quote)

        file(READ "${SOURCE}/${example}" code)
        string(FIND "${code}" "${quote}" place)
        if(place EQUAL -1 OR length LESS 1)
            message(SEND_ERROR "${page}: this is not a part of ${example}:\n${quote}")
        endif()
        math(EXPR count "${count} + 1")
    endwhile()
endforeach()

if(count EQUAL 0)
    message(FATAL_ERROR "no page quotes an example")
endif()
