playproof_stage(playtest USES base game)
