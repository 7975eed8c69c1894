#include "pdf/press_document.hpp"

#include "base/text.hpp"
#include "pdf/objects.hpp"

#include <fmt/core.h>

#include <array>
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

Object ink_image(QPDF& file, InkPicture& picture) {
    Object image = Object::newStream(&file);
    image.replaceDict(Object::parse(fmt::format(
        "<< /Type /XObject /Subtype /Image /Width {} /Height {} /ColorSpace /DeviceCMYK "
        "/BitsPerComponent 8 >>",
        picture.width, picture.height)));
    set_encoded(image, std::move(picture.deflated_cmyk), "/FlateDecode");
    return image;
}

Object press_page(QPDF& file, const InkPicture& picture, const Object& image) {
    const double bleed = picture.bleed.pt();
    const double width = picture.trim.width.pt() + 2 * bleed;
    const double height = picture.trim.height.pt() + 2 * bleed;
    Object page = Object::parse(fmt::format(
        "<< /Type /Page /MediaBox [0 0 {0:.4f} {1:.4f}] /BleedBox [0 0 {0:.4f} {1:.4f}] "
        "/TrimBox [{2:.4f} {2:.4f} {3:.4f} {4:.4f}] /Resources << /XObject << >> >> >>",
        width, height, bleed, width - bleed, height - bleed));
    page.getKey("/Resources").getKey("/XObject").replaceKey("/Face", image);
    const Object contents = Object::newStream(&file);
    set_content(contents, fmt::format("q {:.4f} 0 0 {:.4f} 0 0 cm /Face Do Q\n", width, height));
    page.replaceKey("/Contents", contents);
    return file.makeIndirectObject(page);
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

std::string press_pdf(PressDocument document) {
    QPDF file;
    file.emptyPDF();
    std::vector<Object> images;
    for (InkPicture& picture : document.pictures) images.push_back(ink_image(file, picture));
    for (const std::size_t shown : document.pages) {
        file.addPage(press_page(file, document.pictures[shown], images[shown]), false);
    }
    declare_conformance(file, document);
    return bytes_of(file, "1.4");
}

} // namespace playproof::pdf
