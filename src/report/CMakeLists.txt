playproof_stage(report USES playtest lab)
playproof_embed(report report_style ${CMAKE_CURRENT_SOURCE_DIR}/lab/style)
