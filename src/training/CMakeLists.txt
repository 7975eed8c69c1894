playproof_stage(training USES bots)
