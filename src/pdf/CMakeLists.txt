playproof_stage(pdf USES render PACKAGES cairo-pdf libjpeg libqpdf)
