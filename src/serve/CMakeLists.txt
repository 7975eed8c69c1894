playproof_stage(serve USES app PACKAGES cpp-httplib)
playproof_embed(serve page_files ${PROJECT_SOURCE_DIR}/web)
