#pragma once

// PDF documents: pages that place faces. Cairo paints each distinct face once, qpdf reads what it
// painted, and the pages are made of those, so that copies of a card add next to nothing to the
// file. Faces and pictures are written as they are made, so memory does not grow with the file.

#include "base/files/output_files.hpp"
#include "pdf/printed_image.hpp"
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

/// A part of a page that can be clicked.
struct Link {
    Rect box;
    std::string address; ///< empty for a place in the same document
    int pages_ahead = 0;
    Length top; ///< of that place
};

/// Measured from its top left.
struct Page {
    Size size;
    std::vector<Layer> layers;
    std::optional<Rect> trim_box, bleed_box;
    std::vector<Link> links;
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

struct WriteOptions {
    render::PaintOptions paint;
    PictureLimits pictures;
    int jobs = 1; ///< the most threads that convert pictures
};

/// Writes each document to its own sink, side by side, so that the faces and pictures that they
/// share are made once. The same documents give the same bytes. Returns how many of each one's
/// bytes are pictures. Throws a Failure for a picture that cannot be read.
std::vector<std::uint64_t> stream_documents(std::span<const Document> documents,
                                            const WriteOptions& options,
                                            std::span<const ByteSink> sinks);

using Sink = std::function<void(std::size_t document, std::string_view bytes)>;

/// The same, giving each document whole to `sink`, in order.
void write_documents(std::span<const Document> documents, render::PaintOptions options,
                     const Sink& sink);

} // namespace playproof::pdf
