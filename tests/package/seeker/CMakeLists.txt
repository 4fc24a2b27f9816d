# Asks for the installed package in several ways, none of which may stop the project.
cmake_minimum_required(VERSION 3.25)
project(Seeker CXX)

function(expect_not_found reason)
  find_package(Odeon ${ARGN} QUIET)
  if(Odeon_FOUND OR TARGET Odeon::game OR NOT Odeon_NOT_FOUND_MESSAGE MATCHES "${reason}")
    message(FATAL_ERROR "find_package(Odeon ${ARGN}) gave: ${Odeon_NOT_FOUND_MESSAGE}")
  endif()
endfunction()

set(CMAKE_DISABLE_FIND_PACKAGE_gRPC ON)
expect_not_found("\"clinet\" is not a component; choose among game, client, main" COMPONENTS clinet)
expect_not_found("dependency gRPC could not be found" COMPONENTS game client)
expect_not_found("dependency gRPC could not be found")

find_package(Odeon 1 REQUIRED COMPONENTS game)
if(NOT TARGET Odeon::game OR NOT EXISTS ${Odeon_PROTO_DIR}/odeon/v1/game_runner.proto)
  message(FATAL_ERROR "The package lacks Odeon::game or the protocol.")
endif()
