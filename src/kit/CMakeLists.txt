playproof_stage(kit USES pdf preflight sheet)
