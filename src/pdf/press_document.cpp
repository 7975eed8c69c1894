#include "pdf/press_document.hpp"

#include "base/deflate.hpp"
#include "base/text.hpp"
#include "pdf/image_data.hpp"
#include "pdf/ink_conversion.hpp"
#include "render/painter.hpp"

#include <cairo-pdf.h>
#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <ctime>

namespace playproof::pdf {
namespace {

std::string press_date() {
    const char* fixed = std::getenv("SOURCE_DATE_EPOCH");
    const std::time_t moment = parse_whole(fixed ? fixed : "").value_or(std::time(nullptr));
    std::tm parts{};
    gmtime_r(&moment, &parts);
    std::array<char, 40> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "D:%Y%m%d%H%M%SZ", &parts)};
}

std::string deflated_inks(std::span<const Inks> pixels) {
    return deflated({reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()});
}

void make_differences(std::span<Inks> pixels, std::size_t across) {
    for (std::size_t row = 0; row < pixels.size(); row += across) {
        for (std::size_t at = row + across - 1; at > row; --at) {
            for (std::size_t ink = 0; ink < 4; ++ink)
                pixels[at][ink] = static_cast<std::uint8_t>(pixels[at][ink] - pixels[at - 1][ink]);
        }
    }
}

Object ink_image(QPDF& file, InkPicture& picture) {
    Object image = Object::newStream(&file);
    image.replaceDict(Object::parse(fmt::format(
        "<< /Type /XObject /Subtype /Image /Width {} /Height {} /ColorSpace /DeviceCMYK "
        "/BitsPerComponent 8 >>",
        picture.width, picture.height)));
    const std::string predictor =
        fmt::format("<< /Predictor 2 /Colors 4 /Columns {} >>", picture.width);
    set_encoded(image, std::move(picture.data), "/FlateDecode",
                picture.is_differences ? Object::parse(predictor) : Object::newNull());
    return image;
}

/// Two pixels: the position of a picture of inks, and a colour that keeps Cairo from making it
/// grey.
render::Surface ink_stand_in(const face::ImageItem& image, const render::PictureUse& /*use*/) {
    render::Surface surface = render::blank_image(CAIRO_FORMAT_RGB24, 2, 1);
    const std::span<std::uint32_t> pixels = pixels_of(surface.get());
    pixels[0] = static_cast<std::uint32_t>(image.picture->fingerprint);
    pixels[1] = 0xFF0000;
    cairo_surface_mark_dirty(surface.get());
    return surface;
}

std::optional<std::size_t> position_in(Object stand_in) {
    const auto data = stand_in.getStreamData();
    const std::string_view bytes = view_of(*data);
    if (bytes.size() != 6) return std::nullopt;
    std::size_t position = 0;
    for (const char byte : bytes.substr(0, 3))
        position = position << 8U | static_cast<unsigned char>(byte);
    return position;
}

/// A page for each face, which with its bleed lies in the bottom left corner.
std::string painted_in_rgb(std::span<const face::FacePtr> faces, Length bleed) {
    std::string painted;
    const render::Surface surface(
        cairo_pdf_surface_create_for_stream(render::append_to_string, &painted, 1, 1));
    cairo_pdf_surface_restrict_to_version(surface.get(), CAIRO_PDF_VERSION_1_4);
    render::Painter painter({.stand_in = ink_stand_in});
    for (const face::FacePtr& face : faces) {
        const Rect area = face->trim().grown(bleed);
        // Cairo is exact only on pages of whole points.
        const double height = std::ceil(area.height.pt());
        cairo_pdf_surface_set_size(surface.get(), std::ceil(area.width.pt()), height);
        const render::Context context(cairo_create(surface.get()));
        cairo_translate(context.get(), bleed.pt(), height - area.bottom().pt());
        // Past the page's edge, so that no pale line runs along it.
        painter.paint(context.get(), *face, bleed + 1_pt);
        cairo_show_page(context.get());
        render::check_drawn(cairo_status(context.get()));
    }
    cairo_surface_finish(surface.get());
    render::check_drawn(cairo_surface_status(surface.get()));
    return painted;
}

/// `painted` must outlive the file.
std::vector<Object> open_painted(QPDF& file, const std::string& painted) {
    // Cairo repeats a key when a page shows one picture twice, which is harmless and goes here.
    file.setSuppressWarnings(true);
    file.processMemoryFile("faces", painted.data(), painted.size());
    return file.getRoot().getKey("/Pages").getKey("/Kids").getArrayAsVector();
}

Object press_page(Object painted, Size trim, Length margin) {
    const double bleed = margin.pt();
    const double width = trim.width.pt() + 2 * bleed;
    const double height = trim.height.pt() + 2 * bleed;
    Object page = Object::parse(fmt::format(
        "<< /Type /Page /MediaBox [0 0 {0:.4f} {1:.4f}] /BleedBox [0 0 {0:.4f} {1:.4f}] "
        "/TrimBox [{2:.4f} {2:.4f} {3:.4f} {4:.4f}] >>",
        width, height, bleed, width - bleed, height - bleed));
    for (const char* key : {"/Contents", "/Resources"}) page.replaceKey(key, painted.getKey(key));
    return page;
}

/// In place of Cairo's own. The copies of a card share all but the page itself.
void set_press_pages(QPDF& file, const PressDocument& document,
                     const std::vector<Object>& painted) {
    Object tree = file.makeIndirectObject(
        Object::parse(fmt::format("<< /Type /Pages /Count {} >>", document.pages.size())));
    std::vector<Object> pages;
    for (const std::size_t shown : document.pages) {
        Object page = press_page(painted[shown], document.faces[shown]->size, document.bleed);
        page.replaceKey("/Parent", tree);
        pages.push_back(file.makeIndirectObject(page));
    }
    tree.replaceKey("/Kids", Object::newArray(pages));
    file.getRoot().replaceKey("/Pages", tree);
}

void declare_conformance(QPDF& file, const PressDocument& document) {
    Object profile = Object::newStream(&file);
    set_content(profile, document.profile);
    profile.getDict().replaceKey("/N", Object::newInteger(4));
    Object intent =
        Object::parse("<< /Type /OutputIntent /S /GTS_PDFX /OutputConditionIdentifier (Custom) >>");
    intent.replaceKey("/Info", Object::newUnicodeString(document.condition));
    intent.replaceKey("/DestOutputProfile", profile);
    file.getRoot().replaceKey("/OutputIntents", Object::newArray(std::vector{intent}));

    describe(file, document.title,
             fmt::format("/GTS_PDFXVersion (PDF/X-1a:2003) /Trapped /False "
                         "/CreationDate ({0}) /ModDate ({0})",
                         press_date()));
}

} // namespace

InkPicture InkPicture::packed(int width, std::span<Inks> pixels) {
    const auto across = static_cast<std::size_t>(width);
    const std::size_t rows = pixels.size() / across;
    // Differences suit a photograph and not a drawing, so a band from the middle is tried.
    const auto band =
        pixels.subspan(rows / 2 * across, std::min<std::size_t>(rows / 2, 24) * across);
    std::vector<Inks> trial(band.begin(), band.end());
    make_differences(trial, across);
    const bool is_differences = deflated_inks(trial).size() < deflated_inks(band).size();
    if (is_differences) make_differences(pixels, across);
    return {width, static_cast<int>(rows), deflated_inks(pixels), is_differences};
}

face::PicturePtr in_place_of_inks(std::size_t position) {
    return std::make_shared<const face::Picture>(
        face::Picture{.width = 2, .height = 1, .fingerprint = position});
}

bool stays_vectors(const face::ImageItem& image) {
    // At a fixed size and place, so that the answer is the same wherever it is shown.
    face::Face alone{{2_in, 2_in}, Shape::oblong};
    alone.items.push_back({face::ImageItem{image.picture, alone.trim(), image.colour}});
    const face::FacePtr face = std::make_shared<const face::Face>(std::move(alone));
    const std::string painted = painted_in_rgb({&face, 1}, {});
    QPDF file;
    const std::vector<Object> pages = open_painted(file, painted);
    InkConversion trial(
        file, [](const face::Colour&) { return Inks(); },
        [](const Object&) { return std::optional<Object>(); });
    return trial.convert_page(pages.front());
}

std::string press_pdf(PressDocument document) {
    const std::string painted = painted_in_rgb(document.faces, document.bleed);
    QPDF file;
    const std::vector<Object> pages = open_painted(file, painted);
    std::vector<Object> images;
    for (InkPicture& picture : document.pictures) images.push_back(ink_image(file, picture));
    InkConversion conversion(file, document.inks_of, [&](const Object& stand_in) {
        const std::size_t position = position_in(stand_in).value_or(images.size());
        return position < images.size() ? std::optional(images[position]) : std::nullopt;
    });
    for (const Object& page : pages) {
        if (conversion.convert_page(page)) continue;
        throw Failure(Code::cannot_draw,
                      fmt::format("part of \"{}\" cannot be turned into inks", document.title), {},
                      "save its SVG pictures as PNG, and please report this");
    }
    set_press_pages(file, document, pages);
    declare_conformance(file, document);
    return bytes_of(file, "1.4");
}

} // namespace playproof::pdf
