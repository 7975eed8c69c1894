playproof_stage(play USES app)
