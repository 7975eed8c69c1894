playproof_stage(rules USES table script)
# As one unit, a call and the reading of its arguments are inlined into each other.
set_target_properties(playproof_rules PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(playproof_rules PRIVATE ${PLAYPROOF_FULL_SPEED})
