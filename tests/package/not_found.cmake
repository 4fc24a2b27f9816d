# The checks are in the project itself.
include(${CMAKE_CURRENT_LIST_DIR}/project.cmake)

configure(${CMAKE_CURRENT_LIST_DIR}/seeker seeker)
