playproof_stage(game USES base)
playproof_embed(game built_in_layout_files ${PROJECT_SOURCE_DIR}/layouts)
