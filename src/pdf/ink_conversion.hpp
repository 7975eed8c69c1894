#pragma once

#include "pdf/objects.hpp"
#include "pdf/press_document.hpp"

#include <set>

namespace playproof::pdf {

/// Rewrites what Cairo painted in RGB as inks, in place. It knows only what Cairo writes.
class InkConversion {
public:
    /// Gives the image that takes the place of one of Cairo's, or nothing if there is none.
    using ImageRule = std::function<std::optional<Object>(Object image)>;

    InkConversion(QPDF& file, InkRule inks_of, ImageRule image_for)
        : file_(file), inks_of_(std::move(inks_of)), image_for_(std::move(image_for)) {}

    /// With all that it refers to. False if there is transparency in it, or anything else that has
    /// no form in inks; the file is then of no use.
    bool convert_page(Object page);

private:
    bool convert_stream(Object content, Object resources);
    bool convert_objects(Object objects);
    bool convert_shading(Object shading);
    std::optional<Object> converted_function(Object function);
    /// False from the second time on, for an object that several others share.
    bool is_new(const Object& object);

    QPDF& file_;
    InkRule inks_of_;
    ImageRule image_for_;
    std::set<int> seen_;
};

} // namespace playproof::pdf
