#pragma once

#include "base/late_library.hpp"

#include <tiffio.h>

namespace playproof::face {

struct TiffLibrary : LateLibrary {
    using LateLibrary::LateLibrary;
    PLAYPROOF_LATE_FUNCTION(TIFFClientOpenExt);
    PLAYPROOF_LATE_FUNCTION(TIFFClose);
    PLAYPROOF_LATE_FUNCTION(TIFFComputeStrip);
    PLAYPROOF_LATE_FUNCTION(TIFFComputeTile);
    PLAYPROOF_LATE_FUNCTION(TIFFGetField);
    PLAYPROOF_LATE_FUNCTION(TIFFGetFieldDefaulted);
    PLAYPROOF_LATE_FUNCTION(TIFFGetStrileByteCount);
    PLAYPROOF_LATE_FUNCTION(TIFFGetStrileOffset);
    PLAYPROOF_LATE_FUNCTION(TIFFIsCODECConfigured);
    PLAYPROOF_LATE_FUNCTION(TIFFIsTiled);
    PLAYPROOF_LATE_FUNCTION(TIFFNumberOfStrips);
    PLAYPROOF_LATE_FUNCTION(TIFFNumberOfTiles);
    PLAYPROOF_LATE_FUNCTION(TIFFOpenOptionsAlloc);
    PLAYPROOF_LATE_FUNCTION(TIFFOpenOptionsFree);
    PLAYPROOF_LATE_FUNCTION(TIFFOpenOptionsSetErrorHandlerExtR);
    PLAYPROOF_LATE_FUNCTION(TIFFOpenOptionsSetMaxSingleMemAlloc);
    PLAYPROOF_LATE_FUNCTION(TIFFOpenOptionsSetWarningHandlerExtR);
    PLAYPROOF_LATE_FUNCTION(TIFFReadEncodedStrip);
    PLAYPROOF_LATE_FUNCTION(TIFFReadEncodedTile);
    PLAYPROOF_LATE_FUNCTION(TIFFReadRGBAImageOriented);
    PLAYPROOF_LATE_FUNCTION(TIFFReadScanline);
    PLAYPROOF_LATE_FUNCTION(TIFFScanlineSize64);
    PLAYPROOF_LATE_FUNCTION(TIFFSetField);
    PLAYPROOF_LATE_FUNCTION(TIFFStripSize64);
    PLAYPROOF_LATE_FUNCTION(TIFFTileRowSize64);
};

/// Loaded for the first TIFF file, with the libraries of its many kinds of compression.
const TiffLibrary& libtiff();

} // namespace playproof::face
