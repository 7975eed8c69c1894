playproof_stage(render USES layout PACKAGES cairo gdk-pixbuf-2.0 libdeflate)
