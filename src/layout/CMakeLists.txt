playproof_stage(layout USES typeset script)
