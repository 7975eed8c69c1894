playproof_stage(serve USES play PACKAGES cpp-httplib)
playproof_embed(serve page_files ${PROJECT_SOURCE_DIR}/web)
