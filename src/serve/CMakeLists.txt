# From 0.18 on, cpp-httplib's header calls libcrypto itself.
playproof_stage(serve USES play PACKAGES cpp-httplib libcrypto)
playproof_embed(serve page_files ${PROJECT_SOURCE_DIR}/web)
