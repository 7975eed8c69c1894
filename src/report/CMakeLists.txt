playproof_stage(report USES playtest)
