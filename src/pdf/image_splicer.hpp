#pragma once

#include "face/picture.hpp"
#include "render/cairo.hpp"

#include <map>
#include <vector>

class QPDF;

namespace playproof::pdf {

/// Pixels as PDF stores them: a whole JPEG file, or deflated rows with PNG's own filters.
struct ImageData {
    bool is_jpeg = false;
    std::size_t width = 0, height = 0;
    int bits = 8;        ///< for each channel
    int channels = 3;    ///< of `colour`: 1 or 3
    std::string palette; ///< RGB triples; empty unless `colour` holds indices
    std::string colour;
    std::string alpha; ///< empty for an opaque picture
};

/// Cairo would decode and deflate every PNG again, which takes most of a print's time and doubles
/// the file. So it is given a tiny numbered image, which is later replaced by the file's own data.
/// That saves decoding a JPEG too.
class ImageSplicer {
public:
    /// Null for a picture that Cairo has to be given itself.
    render::Surface stand_in(const face::Picture& picture);
    /// Replaces every stand-in in what Cairo wrote.
    void splice(QPDF& file);

private:
    std::vector<ImageData> pictures_;
    std::map<std::uint64_t, render::Surface> by_content_;
};

} // namespace playproof::pdf
