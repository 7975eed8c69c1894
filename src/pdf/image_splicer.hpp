#pragma once

#include "pdf/file_writer.hpp"
#include "pdf/objects.hpp"
#include "pdf/printed_image.hpp"

#include <map>
#include <span>
#include <vector>

namespace playproof::pdf {

/// Cairo would decode every picture, deflate it again at its full size, and hold the result. So it
/// is given a tiny numbered image in each one's place. Once all faces are painted, and so every use
/// of a picture is known, the picture is made and written to each file that shows it.
class ImageSplicer {
public:
    explicit ImageSplicer(std::span<FileWriter> files) : files_(files) {}

    render::Surface stand_in(const face::ImageItem& image);
    /// In each file a picture serves the largest of its uses there, and all that any of them shows.
    void add_use(const face::PicturePtr& picture, const render::PictureUse& use, std::size_t file);
    /// If this object of Cairo's is a stand-in, the number that its picture will have in that file.
    std::optional<int> number_for(const Object& object, std::size_t file);
    /// Writes all that were given a number, and returns how many bytes they take in each file.
    std::vector<std::uint64_t> write(const PictureLimits& limits, int jobs);

private:
    struct InFile {
        std::optional<render::PictureUse> use;
        int number = 0;
    };

    struct Shown {
        face::PicturePtr picture;
        render::Surface stand_in, mask_stand_in;
        std::map<std::size_t, InFile> files;
    };

    /// One making of a picture, for all the files that use it alike.
    struct Conversion {
        face::PicturePtr picture;
        render::PictureUse use;
        std::map<std::size_t, int> numbers; ///< by file
    };

    std::size_t index_of(const face::PicturePtr& picture);
    std::vector<Conversion> conversions() const;
    void write_pdf_parts();

    std::span<FileWriter> files_;
    std::vector<Shown> pictures_;
    std::map<std::uint64_t, std::size_t> by_content_;
};

} // namespace playproof::pdf
