playproof_stage(doctor USES typeset script PACKAGES libqpdf)
playproof_late_library(doctor PLAYPROOF_LIBCURL libcurl)
playproof_late_library(doctor PLAYPROOF_LIBPOPPLER poppler-glib)
playproof_late_library(doctor PLAYPROOF_LIBTIFF libtiff-4)
