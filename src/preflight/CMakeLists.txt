playproof_stage(preflight USES layout render)
