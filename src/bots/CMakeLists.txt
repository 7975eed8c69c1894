playproof_stage(bots USES rules)
