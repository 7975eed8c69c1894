#include "face/svg.hpp"

#include "base/diagnostic.hpp"
#include "base/fingerprint.hpp"
#include "base/read_file.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

namespace playproof::face {
namespace {

/// Where the `href`s of all but links point, leaving out the file's own parts.
std::vector<std::string> linked_files(std::string_view svg) {
    std::vector<std::string> targets;
    for (auto at = svg.find("href"); at != std::string_view::npos; at = svg.find("href", at + 1)) {
        const std::size_t quote = svg.find_first_not_of(" \t\r\n=", at + 4);
        if (quote == std::string_view::npos || (svg[quote] != '"' && svg[quote] != '\'')) continue;
        const std::size_t tag = svg.rfind('<', at);
        if (tag == std::string_view::npos) continue;
        const auto name = svg.substr(tag + 1, svg.find_first_of(" \t\r\n", tag) - tag - 1);
        if (name == "a" || name.ends_with(":a") || name.starts_with('!')) continue;
        const auto target =
            trim(svg.substr(quote + 1, svg.find(svg[quote], quote + 1) - quote - 1));
        if (target.empty() || target.starts_with('#') || target.starts_with("data:")) continue;
        const std::string file =
            replace_all(std::string(target.substr(0, target.find('#'))), "&amp;", "&");
        const GlibText plain(g_uri_unescape_string(file.c_str(), nullptr));
        targets.emplace_back(plain ? plain.get() : file);
    }
    return targets;
}

/// librsvg would leave out, in silence, a file that it may not or cannot read.
std::uint64_t check_linked_file(const fs::path& svg, std::string target, const Place& named_at) {
    if (target.starts_with("file://")) target.erase(0, 7);
    std::error_code ignored;
    const fs::path folder = fs::weakly_canonical(fs::absolute(svg), ignored).parent_path();
    const fs::path file = fs::weakly_canonical(folder / target, ignored);
    const fs::path below = file.lexically_relative(folder);
    if (target.find("://") != std::string::npos || below.empty() || *below.begin() == "..") {
        refuse_picture(svg, named_at,
                       fmt::format("shows \"{}\", which is outside its folder", target),
                       "embed the picture in the SVG, or move it into the SVG's folder");
    }
    if (!fs::is_regular_file(file, ignored)) {
        refuse_picture(svg, named_at, fmt::format("shows \"{}\", which is missing", target),
                       "embed the picture in the SVG, or put it beside the SVG");
    }
    const std::string extension = lower(file.extension().string());
    if (extension == ".png" || extension == ".jpg" || extension == ".jpeg") {
        return read_picture(file, named_at)->fingerprint;
    }
    return Fingerprint().add(read_bytes(file, named_at)).number();
}

void measure_svg(RsvgHandle* handle, Picture& picture) {
    if (rsvg_handle_get_intrinsic_size_in_pixels(handle, &picture.width, &picture.height)) return;
    gboolean has_view = FALSE;
    RsvgRectangle view{};
    rsvg_handle_get_intrinsic_dimensions(handle, nullptr, nullptr, nullptr, nullptr, &has_view,
                                         &view);
    picture.width = has_view ? view.width : 0;
    picture.height = has_view ? view.height : 0;
}

} // namespace

Object<RsvgHandle> open_svg(const Picture& picture, const Place& named_at) {
    const Object<GInputStream> stream(g_memory_input_stream_new_from_data(
        picture.svg.data(), static_cast<gssize>(picture.svg.size()), nullptr));
    Object<GFile> base;
    if (!linked_files(picture.svg).empty()) base.reset(g_file_new_for_path(picture.path.c_str()));
    GlibError error;
    Object<RsvgHandle> handle(rsvg_handle_new_from_stream_sync(
        stream.get(), base.get(), RSVG_HANDLE_FLAGS_NONE, nullptr, error.out()));
    if (!handle) {
        refuse_picture(picture.path, named_at, fmt::format("is a broken SVG ({})", error.message()),
                       "save it again from your drawing program, as plain SVG");
    }
    rsvg_handle_set_dpi(handle.get(), 96);
    return handle;
}

PicturePtr read_svg(const fs::path& path, std::string text, const Place& named_at) {
    auto picture = std::make_shared<Picture>();
    picture->format = Picture::Format::svg;
    picture->path = path;
    picture->svg = std::move(text);
    Fingerprint content;
    content.add(picture->svg);
    for (std::string& target : linked_files(picture->svg)) {
        content.add(check_linked_file(path, std::move(target), named_at));
    }
    picture->fingerprint = content.number();
    measure_svg(open_svg(*picture, named_at).get(), *picture);
    if (!(picture->width > 0 && picture->height > 0)) {
        refuse_picture(path, named_at, "is an SVG without a size",
                       R"(give its <svg> tag a viewBox, such as viewBox="0 0 100 100")");
    }
    return picture;
}

} // namespace playproof::face
