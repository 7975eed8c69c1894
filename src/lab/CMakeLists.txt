playproof_stage(lab USES playtest training)
