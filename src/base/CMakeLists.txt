playproof_stage(base PACKAGES fmt glib-2.0 icu-i18n icu-uc libdeflate tomlplusplus)
target_link_libraries(playproof_base PUBLIC Threads::Threads)
# On its own, so that a test can link its plain POSIX form instead.
set_source_files_properties(platform.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
