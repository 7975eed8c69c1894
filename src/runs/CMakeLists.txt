playproof_stage(runs USES bots)
