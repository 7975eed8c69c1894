playproof_stage(spreadsheet USES game PACKAGES libzip expat md4c yaml-0.1)
