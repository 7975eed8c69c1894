playproof_stage(spreadsheet USES game PACKAGES libzip expat md4c uchardet yaml-0.1)
