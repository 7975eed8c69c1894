playproof_stage(game USES base PACKAGES polyclipping)
playproof_embed(game built_in_layout_files ${PROJECT_SOURCE_DIR}/layouts)
playproof_embed(game wording_files ${PROJECT_SOURCE_DIR}/wording)
