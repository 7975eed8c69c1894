playproof_stage(script USES base PACKAGES lua5.4)
