playproof_stage(tables USES game PACKAGES libzip expat uchardet)
