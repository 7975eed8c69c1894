playproof_stage(load USES game spreadsheet sheet PACKAGES md4c)
# Those who load a game need none of the drawing libraries' headers.
target_link_libraries(playproof_load PRIVATE playproof_face playproof_finished)
