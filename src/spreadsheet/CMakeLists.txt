playproof_stage(spreadsheet USES game PACKAGES libzip expat uchardet)
