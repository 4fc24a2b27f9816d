# Knows no gRPC, so that simulations and ThreadSanitizer can run it.
odeon_layer(runner PRECOMPILED messages
  SOURCES batch.cc budget.cc clock_message.cc committer.cc fixture.cc fork.cc game_cache.cc hosted_match.cc
          house.cc journal.cc late_arrival.cc log_builder.cc log_packing.cc match.cc match_record.cc
          match_snapshot.cc seed_proof.cc match_time.cc metrics.cc
          notice_writer.cc order.cc paging.cc recent_requests.cc recovery.cc replayer.cc roster.cc
          rule_failure.cc runner.cc seat_tokens.cc session.cc task_pool.cc timekeeper.cc
          game_library.cc game_uploads.cc held_inputs.cc real_time.cc verdicts.cc worker.cc worker_frames.cc world_loads.cc
          bot_play.cc bot_pool.cc bot_seats.cc thought.cc
          adjudication.cc engagement.cc opening.cc
  PUBLIC odeon_proto odeon_storage absl::any_invocable absl::btree absl::flat_hash_map
         absl::flat_hash_set absl::inlined_vector Boost::headers Threads::Threads
  PRIVATE odeon_bots odeon_games absl::strings fmt::fmt spdlog::spdlog
          PkgConfig::prometheus PkgConfig::sodium PkgConfig::xxhash)
