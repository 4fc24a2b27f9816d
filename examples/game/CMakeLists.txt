cmake_minimum_required(VERSION 3.25)
project(Tricks CXX)

find_package(Odeon 1 REQUIRED)

add_library(rules STATIC tricks.cc)
target_link_libraries(rules PUBLIC Odeon::game)

add_executable(tricks main.cc)
target_link_libraries(tricks PRIVATE rules Odeon::main)

find_package(GTest REQUIRED)
enable_testing()
add_executable(tricks_test tricks_test.cc)
target_link_libraries(tricks_test PRIVATE rules GTest::gtest_main)
add_test(NAME tricks_test COMMAND tricks_test)
