#pragma once

#include "support/support.hpp"

namespace playproof::test {

/// Where poppler finds it, from the page's top left.
struct Word {
    std::string text;
    Rect box;
};

struct Pixel {
    int red = 0, green = 0, blue = 0;

    /// Within a few steps of 0xRRGGBB in each channel.
    bool is(unsigned colour) const;
};

/// A page as poppler draws it.
struct Raster {
    int width = 0, height = 0;
    double dpi = 0;
    std::string rgb;

    Pixel at(Point point) const;
    /// The box round every pixel of that colour, if there is one.
    std::optional<Rect> extent_of(unsigned colour) const;
    /// How dark it is on average, from 0 to 1.
    double ink() const;
};

/// A PDF file, read back with poppler and qpdf. Pages count from 1; page 0 is all of them.
class Pdf {
public:
    /// Keeps a copy of the file. Fails the test unless `qpdf --check` finds it clean.
    explicit Pdf(const fs::path& path);

    int page_count() const;
    Size page_size(int page) const;
    /// Such as "/TrimBox", from the page's top left.
    std::optional<Rect> box(int page, std::string_view name) const;
    /// With each run of white space as one space.
    std::string text(int page = 0) const;
    std::vector<Word> words(int page) const;
    Raster raster(int page, double dpi = 50) const;
    /// The titles, each indented by two spaces for each level, and their pages.
    std::vector<std::pair<std::string, int>> bookmarks() const;
    /// The dictionary of every image or form that is stored: "/Image" or "/Form".
    std::vector<Value> stored(std::string_view subtype) const;
    /// Fails the test unless all are embedded.
    std::vector<std::string> fonts() const;
    const Value& catalogue() const;

private:
    const Value& object(const Value& reference) const;

    std::shared_ptr<const Folder> folder_ = std::make_shared<Folder>();
    fs::path path_;
    Value json_;
};

/// How often `part` is in `text`.
int occurrences(std::string_view text, std::string_view part);

} // namespace playproof::test
