playproof_stage(playtest USES bots)
