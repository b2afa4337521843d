# Both programs must succeed, and print the same.

execute_process(COMMAND "${FIRST}" OUTPUT_VARIABLE first COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${SECOND}" OUTPUT_VARIABLE second COMMAND_ERROR_IS_FATAL ANY)
if(NOT first STREQUAL second)
    message(FATAL_ERROR "the outputs differ:\n${first}${second}")
endif()
