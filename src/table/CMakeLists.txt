playproof_stage(table USES game)
# Play spends its time here and in the bindings. What they call most is inline, in dealer.hpp.
set_target_properties(playproof_table PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(playproof_table PRIVATE ${PLAYPROOF_FULL_SPEED})
