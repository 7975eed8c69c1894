playproof_stage(rules USES game script)
