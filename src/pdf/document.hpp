#pragma once

// PDF documents: pages that place faces. Cairo paints each distinct face once, and qpdf assembles
// the pages from those, so that copies of a card add next to nothing to the file.

#include "render/painter.hpp"

#include <span>

namespace playproof::pdf {

/// A face on a page. However often it is placed, it is drawn and stored once.
struct Layer {
    face::FacePtr face;
    /// From the top left of the face's trim to the page.
    face::Transform transform;
    /// In the face's coordinates; empty for none.
    face::Path clip;
    /// A card or tile: it has its bleed, and low ink and guides apply. If not, the face is a
    /// page's own drawing, and is painted as it is.
    bool is_component = false;
};

/// Measured from its top left.
struct Page {
    Size size;
    std::vector<Layer> layers;
    std::optional<Rect> trim_box, bleed_box;
};

struct Bookmark {
    std::string title;
    std::size_t page = 0;
    int depth = 0; ///< a deeper one goes inside the one before it
};

/// What the print dialog should offer first.
enum class Duplex : std::uint8_t { unsaid, off, long_edge, short_edge };

struct Document {
    std::string title, author;
    std::vector<Page> pages; ///< at least one
    std::vector<Bookmark> bookmarks;
    Duplex duplex = Duplex::unsaid;
};

using Sink = std::function<void(std::size_t document, std::string_view bytes)>;

/// Gives each document's bytes to `sink`, in order; the same documents give the same bytes. Faces
/// that they share are painted once. Throws a Failure for a picture that cannot be read.
void write_documents(std::span<const Document> documents, render::PaintOptions options,
                     const Sink& sink);

} // namespace playproof::pdf
