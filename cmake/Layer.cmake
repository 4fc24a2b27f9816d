# Each folder is a library that sees its own headers and those of what it links, and no others: a
# folder of links under the build tree stands in for the source root on the include path.
function(odeon_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRECOMPILED" "SOURCES;PUBLIC;PRIVATE")
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(root ${PROJECT_BINARY_DIR}/include/${name})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/odeon/${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/odeon/${folder} SYMBOLIC)

  add_library(odeon_${name} STATIC ${arg_SOURCES})
  target_include_directories(odeon_${name} PUBLIC ${root})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/public)
    target_include_directories(odeon_${name} PUBLIC public)
  endif()
  target_link_libraries(odeon_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE} odeon_warnings)
  if(arg_PRECOMPILED)
    odeon_precompiled(odeon_${name} ${arg_PRECOMPILED})
  endif()
endfunction()

add_library(odeon_warnings INTERFACE)
target_compile_options(odeon_warnings INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${ODEON_WERROR}>:-Werror>
  # GCC 12 reports an overlap inside std::string that cannot happen (its bug 105329).
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
