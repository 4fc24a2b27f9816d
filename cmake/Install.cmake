# The program, and the package for find_package(Odeon). Nothing in them names the prefix.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Odeon)
# Not share/odeon: under ~/.local that is the data folder.
set(proto_folder ${CMAKE_INSTALL_INCLUDEDIR})

# It must still find a gRPC that is not the system's.
set_target_properties(odeon PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
get_property(libraries GLOBAL PROPERTY ODEON_LIBRARIES)
install(TARGETS odeon ${libraries} EXPORT OdeonTargets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT OdeonTargets NAMESPACE Odeon:: DESTINATION ${package_folder})

# The public headers, and the layers whose headers they include.
get_property(public_folders GLOBAL PROPERTY ODEON_PUBLIC_FOLDERS)
install(DIRECTORY ${public_folders} TYPE INCLUDE FILES_MATCHING PATTERN *.h)
install(DIRECTORY worlds engine games bots DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/odeon
  FILES_MATCHING PATTERN *.h PATTERN public EXCLUDE)

install(DIRECTORY proto/odeon DESTINATION ${proto_folder} FILES_MATCHING PATTERN *.proto)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/odeon)

# In a folder where find_package does not look, since they work only once installed.
set(staged ${PROJECT_BINARY_DIR}/package)
configure_package_config_file(cmake/OdeonConfig.cmake.in ${staged}/OdeonConfig.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS proto_folder NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(${staged}/OdeonConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${staged}/OdeonConfig.cmake ${staged}/OdeonConfigVersion.cmake
              cmake/Components.cmake cmake/Dependencies.cmake
  DESTINATION ${package_folder})
