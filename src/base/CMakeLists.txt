playproof_stage(base PACKAGES fmt glib-2.0 tomlplusplus)
target_link_libraries(playproof_base PUBLIC Threads::Threads)
