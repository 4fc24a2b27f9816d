cmake_minimum_required(VERSION 3.25)
project(Parent CXX)

add_subdirectory(${ODEON_SOURCE} odeon)
set(examples ${ODEON_SOURCE}/examples)

# Of the three targets, only this one is part of a plain build.
add_library(rules STATIC ${examples}/game/tricks.cc)
target_link_libraries(rules PUBLIC Odeon::game)

add_executable(program EXCLUDE_FROM_ALL ${examples}/game/main.cc)
target_link_libraries(program PRIVATE rules Odeon::main)

add_executable(bot EXCLUDE_FROM_ALL ${examples}/bot/main.cc ${examples}/bot/rollout.cc)
target_link_libraries(bot PRIVATE Odeon::client)
