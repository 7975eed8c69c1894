playproof_stage(exports USES kit PACKAGES cairo-svg lcms2 libzip)
