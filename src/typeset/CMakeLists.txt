playproof_stage(typeset USES face PACKAGES pangocairo pangofc fontconfig harfbuzz)
