# A component is a target for other projects, such as Odeon::client. Each stands on those before it.
# The installed package reads this file too.

# Sets `odeon_components` to all that the named ones need; no name means every component. Sets
# `odeon_mistake` to a message if a name is unknown.
function(odeon_choose_components)
  set(known game client main)
  set(wanted ${ARGN})
  if(NOT wanted)
    set(wanted ${known})
  endif()
  set(needed "")
  foreach(component IN LISTS known)
    if(wanted)
      list(APPEND needed ${component})
      list(REMOVE_ITEM wanted ${component})
    endif()
  endforeach()
  set(odeon_components ${needed} PARENT_SCOPE)

  set(odeon_mistake "" PARENT_SCOPE)
  if(wanted)
    list(GET wanted 0 unknown)
    list(JOIN known ", " known)
    set(odeon_mistake "\"${unknown}\" is not a component; choose among ${known}" PARENT_SCOPE)
  endif()
endfunction()
