#include "face/svg/svg.hpp"

#include "base/fingerprint.hpp"
#include "face/svg/links.hpp"
#include "face/svg/text.hpp"

#include <fmt/core.h>

namespace playproof::face {
namespace {

void measure_svg(RsvgHandle* handle, Picture& picture) {
    if (rsvg_handle_get_intrinsic_size_in_pixels(handle, &picture.width, &picture.height)) return;
    gboolean has_view = FALSE;
    RsvgRectangle view{};
    rsvg_handle_get_intrinsic_dimensions(handle, nullptr, nullptr, nullptr, nullptr, &has_view,
                                         &view);
    picture.width = has_view ? view.width : 0;
    picture.height = has_view ? view.height : 0;
}

void check_and_rewrite(SvgPicture& picture, const Place& named_at) {
    SvgDocument document(picture.path, picture.svg, named_at);
    SvgLinks links(document);
    work_out_styles(document, links.style_sheets());
    const SvgSurvey survey = survey_svg(document);
    picture.filters = survey.filters;
    links.check_shown(survey, picture);
    std::set<std::string> own_families;
    if (!survey.texts.empty()) {
        picture.fonts = SvgFonts::current();
        own_families = set_svg_texts(document, survey.texts);
    }
    if (document.is_rewritten) picture.svg = document.to_text();
    Fingerprint content;
    content.add(picture.svg);
    for (const std::uint64_t linked : links.fingerprints()) content.add(linked);
    for (const std::string& family : own_families) content.add(family);
    picture.fingerprint = content.number();
    picture.has_links = !links.fingerprints().empty();
    picture.faults = std::move(document.faults);
}

} // namespace

const SvgPicture* as_svg(const Picture& picture) {
    return picture.format == Picture::Format::svg ? static_cast<const SvgPicture*>(&picture)
                                                  : nullptr;
}

Object<RsvgHandle> open_svg(const Picture& picture, const Place& named_at) {
    const SvgPicture& svg = *as_svg(picture);
    if (svg.fonts) {
        const SvgFonts fonts(*svg.fonts);
        SvgFonts::install();
    }
    const Object<GInputStream> stream(g_memory_input_stream_new_from_data(
        picture.svg.data(), static_cast<gssize>(picture.svg.size()), nullptr));
    const Object<GFile> base(svg.has_links ? g_file_new_for_path(picture.path.c_str()) : nullptr);
    GlibError error;
    // Our own limits are checked by now, and libxml2's would refuse a large embedded picture.
    Object<RsvgHandle> handle(rsvg_handle_new_from_stream_sync(
        stream.get(), base.get(), RSVG_HANDLE_FLAG_UNLIMITED, nullptr, error.out()));
    if (!handle) {
        refuse_picture(picture.path, named_at, fmt::format("is a broken SVG ({})", error.message()),
                       "save it again from your drawing program, as plain SVG");
    }
    rsvg_handle_set_dpi(handle.get(), 96);
    return handle;
}

PicturePtr read_svg(const fs::path& path, std::string text, const Place& named_at) {
    auto picture = std::make_shared<SvgPicture>();
    picture->format = Picture::Format::svg;
    picture->path = path;
    picture->svg = std::move(text);
    check_and_rewrite(*picture, named_at);
    measure_svg(open_svg(*picture, named_at).get(), *picture);
    if (!(picture->width > 0 && picture->height > 0)) {
        refuse_picture(path, named_at, "is an SVG without a size",
                       R"(give its <svg> tag a viewBox, such as viewBox="0 0 100 100")");
    }
    return picture;
}

std::string data_uri(std::string_view type, std::string_view bytes) {
    const GlibText letters(
        g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()));
    return fmt::format("data:{};base64,{}", type, letters.get());
}

} // namespace playproof::face
