playproof_stage(load USES game spreadsheet PACKAGES md4c)
