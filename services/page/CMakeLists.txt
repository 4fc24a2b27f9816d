set(web ${PROJECT_SOURCE_DIR}/sdk/web)
find_program(ODEON_NODE node REQUIRED)
find_program(ODEON_NPM npm REQUIRED)

# All build folders share the packages, so a new one must not install them again.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${web}/page/* ${web}/src/*)
add_custom_command(OUTPUT files.cc
  DEPENDS ${sources} ${web}/package-lock.json ${web}/scripts/build_page.js
  COMMAND ${CMAKE_COMMAND} -DNPM=${ODEON_NPM} -P ${web}/scripts/install.cmake
  COMMAND ${ODEON_NODE} ${web}/scripts/build_page.js ${CMAKE_CURRENT_BINARY_DIR}/files.cc
  COMMENT "Building the page")

odeon_layer(page SOURCES ${CMAKE_CURRENT_BINARY_DIR}/files.cc PUBLIC odeon_http)
