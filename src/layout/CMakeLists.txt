playproof_stage(layout USES typeset script)
playproof_embed(layout built_in_layout_files ${PROJECT_SOURCE_DIR}/layouts)
