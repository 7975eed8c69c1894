playproof_stage(finished USES face)
