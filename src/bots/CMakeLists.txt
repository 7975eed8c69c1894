playproof_stage(bots USES rules PACKAGES eigen3)

target_compile_options(playproof_bots PRIVATE ${PLAYPROOF_FULL_SPEED})
