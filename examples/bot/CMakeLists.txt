cmake_minimum_required(VERSION 3.25)
project(Rollout CXX)

set(ODEON_URL "" CACHE STRING "A git repository of Odeon to build, in place of an installed one")
set(ODEON_TAG main CACHE STRING "Its branch, tag or commit")

if(ODEON_URL)
  include(FetchContent)
  FetchContent_Declare(Odeon GIT_REPOSITORY ${ODEON_URL} GIT_TAG ${ODEON_TAG})
  set(ODEON_COMPONENTS client)
  FetchContent_MakeAvailable(Odeon)
else()
  find_package(Odeon 1 REQUIRED COMPONENTS client)
endif()

add_executable(rollout main.cc rollout.cc)
target_link_libraries(rollout PRIVATE Odeon::client)
