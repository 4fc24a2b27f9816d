# Eigen is all headers, so the installed package does not ask for it.
find_package(Eigen3 3.4 CONFIG REQUIRED)

odeon_layer(ratings
  SOURCES
    bradley_terry.cc cross_table.cc evidence.cc field.cc fit.cc lead.cc sandwich.cc sprt.cc
  PUBLIC absl::flat_hash_map absl::status
  PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen> fmt::fmt)
