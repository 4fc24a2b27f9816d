# Builds examples/game against the installed package.
include(${CMAKE_CURRENT_LIST_DIR}/project.cmake)

configure(${SOURCE}/examples/game game)
build(game)
