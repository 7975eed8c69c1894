playproof_stage(face USES game PACKAGES cairo pango librsvg-2.0 libqrencode)
