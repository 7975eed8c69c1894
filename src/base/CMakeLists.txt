playproof_stage(base PACKAGES fmt glib-2.0 libdeflate libisal md4c-html tomlplusplus)
target_link_libraries(playproof_base PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
# Only the detector of encodings is wanted of this large library, so its archive is taken where
# there is one.
pkg_check_modules(icu REQUIRED QUIET IMPORTED_TARGET GLOBAL icu-uc)
find_library(PLAYPROOF_ICU_I18N NAMES libicui18n.a icui18n HINTS ${icu_LIBDIR} REQUIRED)
target_link_libraries(playproof_base PUBLIC ${PLAYPROOF_ICU_I18N} PkgConfig::icu)
# On its own, so that a test can link its plain POSIX form instead.
set_source_files_properties(platform.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
