playproof_stage(kit USES layout pdf sheet PACKAGES md4c)
