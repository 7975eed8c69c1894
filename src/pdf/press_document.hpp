#pragma once

// PDF/X-1a for a press: four inks, and no transparency. Cairo paints the faces as it does any other
// document, and its colours and pictures are then changed for inks.

#include "face/face.hpp"

#include <array>

namespace playproof::pdf {

/// Cyan, magenta, yellow and black, each out of 255.
using Inks = std::array<std::uint8_t, 4>;
using InkRule = std::function<Inks(const face::Colour&)>;

struct InkPicture {
    int width = 0, height = 0;
    std::string data;            ///< deflated
    bool is_differences = false; ///< of each pixel from the one before it

    /// From its pixels, row by row, which are spoilt by it.
    static InkPicture packed(int width, std::span<Inks> pixels);
};

/// What a face of a press document shows where one of that document's `pictures` goes.
face::PicturePtr in_place_of_inks(std::size_t position);

struct PressDocument {
    std::string title;
    std::string profile;   ///< the bytes of the press's ICC profile
    std::string condition; ///< its name
    InkRule inks_of;
    Length bleed;
    /// Nothing in them is transparent. Each picture is `in_place_of_inks`, or `stays_vectors`.
    std::vector<face::FacePtr> faces;
    std::vector<InkPicture> pictures;
    std::vector<std::size_t> pages; ///< positions among `faces`
};

/// Whether an SVG is drawn with nothing but opaque shapes, text and gradients.
bool stays_vectors(const face::ImageItem& image);

/// As PDF/X-1a:2003. That demands a date, which is SOURCE_DATE_EPOCH or else now.
std::string press_pdf(PressDocument document);

} // namespace playproof::pdf
