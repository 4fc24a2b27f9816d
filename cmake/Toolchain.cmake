# Uses ccache and mold where they are installed.
find_program(ODEON_CCACHE ccache)
if(ODEON_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base folder, two checkouts share the objects of files that are compiled alone.
  # The sloppiness is what ccache asks for with precompiled headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_SLOPPINESS=pch_defines,time_macros ${ODEON_CCACHE})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold ODEON_HAS_MOLD)
if(ODEON_HAS_MOLD)
  add_link_options(-fuse-ld=mold)
endif()
