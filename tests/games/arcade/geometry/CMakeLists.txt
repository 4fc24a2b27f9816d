odeon_test(arcade_geometry_test
  SOURCES fixed_test.cc oracle.cc random_shapes.cc shape_test.cc sweep_test.cc zones_test.cc
  LIBRARIES odeon_arcade_geometry Boost::headers)
