# Installs the build, and moves it to SCRATCH/prefix, where the other tests use it.
include(${CMAKE_CURRENT_LIST_DIR}/project.cmake)

file(REMOVE_RECURSE ${SCRATCH}/unmoved ${SCRATCH}/prefix)
unset(ENV{DESTDIR})
# All is in this component. Naming it spares the install_manifest.txt of a real installation.
run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${SCRATCH}/unmoved --component Unspecified)
file(RENAME ${SCRATCH}/unmoved ${SCRATCH}/prefix)

file(GLOB_RECURSE scripts ${SCRATCH}/prefix/*.cmake)
if(NOT scripts)
  message(FATAL_ERROR "No package was installed.")
endif()
foreach(script IN LISTS scripts)
  file(READ ${script} text)
  foreach(tree ${SOURCE} ${BUILD})
    string(REGEX REPLACE "[][^$.*+?|()\\]" "\\\\\\0" pattern ${tree})
    if(text MATCHES "[\";:]${pattern}/")
      message(FATAL_ERROR "${script} depends on ${tree}.")
    endif()
  endforeach()
endforeach()

file(GLOB folders RELATIVE ${SCRATCH}/prefix/include/odeon ${SCRATCH}/prefix/include/odeon/*)
foreach(internal cli proto sdk services storage)
  if(internal IN_LIST folders)
    message(FATAL_ERROR "The internal headers of ${internal}/ were installed.")
  endif()
endforeach()
