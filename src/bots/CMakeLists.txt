playproof_stage(bots USES rules PACKAGES eigen3)
