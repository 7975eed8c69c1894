#include "face/raster/other_formats.hpp"

#include "face/picture.hpp"

#include <fmt/core.h>

namespace playproof::face {
namespace {

using namespace std::string_view_literals;

struct OtherFormat {
    std::size_t at;
    std::string_view mark;
    const char* name;
    const char* way_out;
};

constexpr const char* save_as_pixels = "save or export it as a PNG or JPEG";
constexpr const char* export_layers = "export it from there as a PNG or TIFF";
constexpr const char* export_drawing = "export it as an SVG, or as a PNG at 300 dpi or more";

constexpr OtherFormat other_formats[] = {
    {4, "ftypavi", "an AVIF file", save_as_pixels},
    {4, "ftyphe", "a HEIC file", save_as_pixels},
    {4, "ftypmif1", "a HEIF file", save_as_pixels},
    {4, "ftypmsf1", "a HEIF file", save_as_pixels},
    {4, "ftypcrx", "a camera's raw file", save_as_pixels},
    {8, "CR\2", "a camera's raw file", save_as_pixels},
    {4, "ftyp", "a video", "save one frame of it as a PNG or JPEG"},
    {4, "JXL ", "a JPEG XL file", save_as_pixels},
    {0, "\xFF\x0A", "a JPEG XL file", save_as_pixels},
    {4, "jP  ", "a JPEG 2000 file", save_as_pixels},
    {0, "\xFF\x4F\xFF\x51", "a JPEG 2000 file", save_as_pixels},
    {0, "BM", "a BMP file", save_as_pixels},
    {0, "\0\0\1\0"sv, "an ICO file", save_as_pixels},
    {0, "DDS ", "a DDS file", save_as_pixels},
    {0, "qoif", "a QOI file", save_as_pixels},
    {0, "v/1\1", "an OpenEXR file", save_as_pixels},
    {0, "8BPS", "a Photoshop file (PSD)", export_layers},
    {0, "gimp xcf", "a GIMP file (XCF)", export_layers},
    {38, "application/x-krita", "a Krita file", export_layers},
    {0, "\0\xFFKA"sv, "an Affinity file", export_layers},
    {0, "%PDF", "a PDF or Illustrator file", export_drawing},
    {0, "%!PS", "an EPS file", export_drawing},
    {0, "\xC5\xD0\xD3\xC6", "an EPS file", export_drawing},
    {40, " EMF", "an EMF file", export_drawing},
    {0, "\xD7\xCD\xC6\x9A", "a WMF file", export_drawing},
    {0, "version https://git-lfs", "a Git LFS pointer, not the picture", "run: git lfs pull"},
    {0, "<!DOCTYPE html", "a web page, not a picture", "download the picture itself"},
    {0, "<!doctype html", "a web page, not a picture", "download the picture itself"},
};

} // namespace

void refuse_other_format(const fs::path& path, const Place& named_at, std::string_view bytes) {
    if (bytes.empty())
        refuse_picture(path, named_at, "is an empty file", "copy or export the picture again");
    for (const OtherFormat& format : other_formats) {
        if (bytes.size() > format.at && bytes.substr(format.at).starts_with(format.mark))
            refuse_picture(path, named_at, fmt::format("is {}", format.name), format.way_out);
    }
    refuse_picture(path, named_at, "is not a PNG, JPEG, WebP, TIFF, GIF or SVG file",
                   "save the picture in one of those formats");
}

} // namespace playproof::face
