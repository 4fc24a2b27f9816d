add_subdirectory(tensors)

# Knows no gRPC.
odeon_layer(training PRECOMPILED messages
  SOURCES batch.cc batch_looks.cc batch_search.cc batch_steps.cc environment.cc episode.cc
          frames.cc lanes.cc masks.cc plan.cc recording.cc rows.cc trainer.cc view_check.cc
  PUBLIC odeon_bots odeon_runner odeon_stored_worlds odeon_tensors
  PRIVATE absl::strings fmt::fmt)
