# Usage: cmake [-DNPM=PROGRAM] -P install.cmake
#
# Installs the packages of the lock file, unless that has been done since it last changed.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH web)
if(NOT NPM)
  set(NPM npm)
endif()

file(SHA256 ${web}/package-lock.json digest)
set(mark ${web}/node_modules/.installed-${digest})
if(NOT EXISTS ${mark})
  execute_process(COMMAND ${NPM} ci --include=dev --loglevel=error
    WORKING_DIRECTORY ${web} COMMAND_ERROR_IS_FATAL ANY)
  file(TOUCH ${mark})
endif()
