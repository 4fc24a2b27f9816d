# Builds examples/bot against the installed package.
include(${CMAKE_CURRENT_LIST_DIR}/project.cmake)

configure(${SOURCE}/examples/bot bot ${without_server_libraries})
build(bot)
