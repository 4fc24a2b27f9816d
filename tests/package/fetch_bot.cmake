# Builds examples/bot by FetchContent, from a new repository of the working tree as it stands.
include(${CMAKE_CURRENT_LIST_DIR}/project.cmake)

# Neither the user's settings nor those of a hook that runs the tests may reach that repository.
execute_process(COMMAND ${GIT} rev-parse --local-env-vars OUTPUT_VARIABLE variables)
string(REGEX MATCHALL "[A-Z_]+" variables "${variables}")
foreach(variable IN LISTS variables)
  unset(ENV{${variable}})
endforeach()
set(ENV{GIT_CONFIG_GLOBAL} /dev/null)
set(ENV{GIT_CONFIG_NOSYSTEM} 1)

set(repository ${SCRATCH}/odeon.git)
file(REMOVE_RECURSE ${repository})
run(${GIT} init --quiet --bare --initial-branch=main ${repository})
file(RELATIVE_PATH build_folder ${SOURCE} ${BUILD})
file(WRITE ${repository}/info/exclude "/${build_folder}/\n")
set(git ${GIT} -C ${SOURCE} --git-dir=${repository} --work-tree=${SOURCE})
run(${git} add --all)
run(${git} -c user.name=test -c user.email= commit --quiet --message "The working tree")

configure(${SOURCE}/examples/bot fetched_bot -DODEON_URL=file://${repository}
          ${without_server_libraries})
build(fetched_bot)
