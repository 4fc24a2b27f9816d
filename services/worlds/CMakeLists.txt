odeon_layer(stored_worlds PRECOMPILED messages
  SOURCES chunk_plan.cc chunks.cc level_packing.cc library.cc packed_world.cc storing.cc
          upload.cc ways.cc world_cache.cc world_index.cc world_sweeper.cc world_text.cc
          worlds.cc
  PUBLIC odeon_runner
  PRIVATE odeon_world_files odeon_world_render absl::cleanup absl::strings fmt::fmt spdlog::spdlog
          PkgConfig::zstd)
