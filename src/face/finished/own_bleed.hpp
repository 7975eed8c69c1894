#pragma once

#include "face/picture.hpp"

#include "base/units.hpp"

namespace playproof::face {

/// What a picture's file says of its size, the right way up.
struct PictureSize {
    double width = 0, height = 0;
    double dpi = 0; ///< zero if it states none

    PictureSize turned() const { return {height, width, dpi}; }
    bool operator==(const PictureSize&) const = default;
};

PictureSize size_of_picture(const Picture& picture);
/// Looks no further than the file's header. Throws as `read_picture` does.
PictureSize size_of_picture_file(const fs::path& path, const Place& named_at);

/// Whether it has the proportions of a card of that size with that bleed.
bool has_shape_of(const PictureSize& picture, Size trim, Length bleed);
/// The bleed that a picture of a card of that size has, by its resolution or else its proportions.
/// Nothing if it is of another shape, or if the card is too nearly square for them to tell.
std::optional<Length> own_bleed(const PictureSize& picture, Size trim);

} // namespace playproof::face
