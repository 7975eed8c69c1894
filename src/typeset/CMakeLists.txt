playproof_stage(typeset USES face PACKAGES pangocairo pangofc fontconfig harfbuzz)

# libhyphen has no pkg-config file.
find_library(HYPHEN_LIBRARY hyphen REQUIRED)
target_link_libraries(playproof_typeset PUBLIC ${HYPHEN_LIBRARY})
