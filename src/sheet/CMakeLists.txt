playproof_stage(sheet USES game)
