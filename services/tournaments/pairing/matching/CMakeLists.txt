# Only LEMON's templates are used, so the installed package does not ask for it.
find_path(LEMON_INCLUDE_DIR lemon/matching.h REQUIRED)

odeon_layer(matching SOURCES matching.cc)
target_include_directories(odeon_matching SYSTEM PRIVATE ${LEMON_INCLUDE_DIR})
target_compile_definitions(odeon_matching PRIVATE LEMON_ONLY_TEMPLATES)
# LEMON calls members of std::allocator that C++20 has removed.
set_target_properties(odeon_matching PROPERTIES COMPILE_FEATURES cxx_std_17 CXX_STANDARD 17)
