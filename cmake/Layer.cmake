# A static library that is installed with the package.
function(odeon_library target)
  add_library(${target} STATIC ${ARGN})
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_property(GLOBAL APPEND PROPERTY ODEON_LIBRARIES ${target})
endfunction()

# Gives a library the name Odeon::`name`, both here and in the installed package.
function(odeon_component name target)
  add_library(Odeon::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
endfunction()

# Each folder is a library that sees its own headers and those of what it links, and no others: a
# folder of links under the build tree stands in for the source root on the include path.
function(odeon_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRECOMPILED" "SOURCES;PUBLIC;PRIVATE")
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(root ${PROJECT_BINARY_DIR}/include/${name})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/odeon/${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/odeon/${folder} SYMBOLIC)

  odeon_library(odeon_${name} ${arg_SOURCES})
  target_include_directories(odeon_${name} PUBLIC $<BUILD_INTERFACE:${root}>)
  set(public ${CMAKE_CURRENT_SOURCE_DIR}/public)
  if(EXISTS ${public})
    target_include_directories(odeon_${name} PUBLIC $<BUILD_INTERFACE:${public}>)
    set_property(GLOBAL APPEND PROPERTY ODEON_PUBLIC_FOLDERS ${public}/)
  endif()
  target_link_libraries(odeon_${name}
    PUBLIC ${arg_PUBLIC}
    PRIVATE ${arg_PRIVATE} $<BUILD_INTERFACE:odeon_warnings>)
  if(arg_PRECOMPILED)
    odeon_precompiled(odeon_${name} ${arg_PRECOMPILED})
  endif()
endfunction()

add_library(odeon_warnings INTERFACE)
target_compile_options(odeon_warnings INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${ODEON_WERROR}>:-Werror>
  # GCC 12 reports an overlap inside std::string that cannot happen (its bug 105329).
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
  # It takes source files that are compiled together for headers.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
