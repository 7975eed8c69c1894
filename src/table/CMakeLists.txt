playproof_stage(table USES game)
