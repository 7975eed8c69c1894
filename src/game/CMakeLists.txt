playproof_stage(game USES base)
