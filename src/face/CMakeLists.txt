playproof_stage(face USES game PACKAGES cairo pango librsvg-2.0 libqrencode libqpdf
  lcms2 libgif libjpeg libpng libwebp libwebpdemux
  expat fontconfig gio-2.0 harfbuzz pangocairo pangofc)
playproof_late_library(face PLAYPROOF_LIBTIFF libtiff-4)
playproof_late_library(face PLAYPROOF_LIBPOPPLER poppler-glib)
