playproof_stage(render USES face PACKAGES cairo gdk-pixbuf-2.0)
