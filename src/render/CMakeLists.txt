playproof_stage(render USES face PACKAGES cairo)
