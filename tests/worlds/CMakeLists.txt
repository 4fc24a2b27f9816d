odeon_test(worlds_test SOURCES world_test.cc LIBRARIES odeon_worlds absl::strings)

odeon_test(paths_and_pictures_test
  SOURCES paths_test.cc render_test.cc
  LIBRARIES odeon_world_files odeon_world_render absl::strings PkgConfig::png)

add_subdirectory(files)
