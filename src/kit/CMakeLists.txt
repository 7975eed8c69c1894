playproof_stage(kit USES pdf sheet PACKAGES md4c)
