playproof_stage(playtest USES runs)
