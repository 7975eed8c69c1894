#include "face/svg/links.hpp"

#include "base/files/typed_path.hpp"
#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "face/raster/format.hpp"
#include "face/raster/profile.hpp"

#include <fmt/core.h>

namespace playproof::face {
namespace {

constexpr int deepest_inner_svg = 4, most_inner_svgs = 1'000;

/// Counts the SVGs within the one that this thread is reading.
class InnerSvg {
public:
    explicit InnerSvg(const SvgDocument& outer) {
        if (depth_ == 0) count_ = 0;
        if (depth_ >= deepest_inner_svg || ++count_ > most_inner_svgs)
            outer.refuse_size("SVGs within it more than 4 deep, or more than 1,000 in one of them");
        ++depth_;
    }
    InnerSvg(const InnerSvg&) = delete;
    InnerSvg& operator=(const InnerSvg&) = delete;
    ~InnerSvg() { --depth_; }

private:
    static inline thread_local int depth_ = 0, count_ = 0;
};

std::string unescaped_url(std::string_view url) {
    const std::string written(url);
    const GlibText plain(g_uri_unescape_string(written.c_str(), nullptr));
    return plain ? plain.get() : written;
}

std::string content_of_data_uri(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    std::string content = unescaped_url(uri.substr(comma + 1));
    if (content.size() > 1 && uri.substr(0, comma).ends_with("base64")) {
        gsize size = 0;
        g_base64_decode_inplace(content.data(), &size);
        content.resize(size);
    }
    return content;
}

} // namespace

SvgLinks::SvgLinks(SvgDocument& document) : document_(document) {
    for (const std::string& sheet : document.style_sheets) {
        if (sheet.starts_with('#') || sheet.starts_with("data:") || sheet.empty()) continue;
        add_file(sheet);
        style_sheets_ += read_bytes(file_of(sheet).value(), document.named_at);
    }
    add_files_in(document.root);
}

fs::path SvgLinks::folder() const {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(document_.path), ignored).parent_path();
}

std::optional<fs::path> SvgLinks::file_of(std::string_view href) const {
    std::string target = unescaped_url(href.substr(0, href.find('#')));
    if (target.starts_with("file://")) target.erase(0, 7);
    std::error_code ignored;
    const fs::path own = folder();
    fs::path file = fs::weakly_canonical(own / target, ignored);
    const fs::path below = file.lexically_relative(own);
    if (target.find("://") != std::string::npos || below.empty() || *below.begin() == "..")
        return std::nullopt;
    return file;
}

/// librsvg would leave out, in silence, a file that it may not or cannot read.
void SvgLinks::add_file(std::string_view href, bool is_drawing) {
    const std::optional<fs::path> file = file_of(href);
    const Place& named_at = document_.named_at;
    const std::string target = unescaped_url(href.substr(0, href.find('#')));
    if (!file) {
        refuse_picture(document_.path, named_at,
                       fmt::format("shows \"{}\", which is outside its folder", target),
                       "embed the picture in the SVG, or move it into the SVG's folder");
    }
    if (std::error_code ignored; !fs::is_regular_file(*file, ignored)) {
        refuse_picture(document_.path, named_at,
                       fmt::format("shows \"{}\", which is missing", target),
                       "embed the picture in the SVG, or put it beside the SVG");
    }
    const auto [entry, is_new] = files_.try_emplace(*file);
    if (is_new) {
        const std::string bytes = read_bytes(*file, named_at, largest_svg);
        const bool is_photo = is_one_of(lower(file->extension().string()), ".png .jpg .jpeg");
        entry->second = is_photo && raster_format_of(bytes)
                            ? read_picture(*file, named_at)->fingerprint
                            : Fingerprint().add(bytes).number();
        if (is_drawing) { // librsvg will read all of it, so it is held to the limits.
            SvgDocument other(*file, bytes, named_at);
            if (!href.substr(href.find('#') + 1).empty() && href.find('#') != href.npos &&
                !other.find(href.substr(href.find('#')))) {
                document_.report(document_.root,
                                 fmt::format("refers to \"{}\", which is not in that file", href),
                                 "copy that part into this SVG");
            }
        }
    }
    fingerprints_.push_back(entry->second);
}

void SvgLinks::respell_link(SvgNode& node) {
    const std::string href(node.attribute("href"));
    const std::optional<fs::path> exact = file_of(href);
    std::error_code ignored;
    if (!exact || fs::exists(*exact, ignored)) return;
    const fs::path file = typed_path(exact->native());
    if (!fs::exists(file, ignored)) return;
    const fs::path below = file.lexically_relative(folder());
    const GlibText address(g_uri_escape_string(below.c_str(), "/", FALSE));
    node.set("href", address.get() + href.substr(std::min(href.find('#'), href.size())));
    document_.is_rewritten = true;
}

void SvgLinks::add_files_in(SvgNode& node) {
    if (node.name == "foreignObject") return;
    const std::string_view href = node.attribute("href");
    const bool is_included = node.tag.ends_with(":include");
    if ((is_included || !node.name.empty()) && node.name != "a" && !href.empty() &&
        !href.starts_with('#') && !href.starts_with("data:")) {
        respell_link(node);
        add_file(node.attribute("href"),
                 node.name == "use" || (is_included && node.attribute("parse") != "text"));
    }
    for (SvgNode& child : node.children) add_files_in(child);
}

void SvgLinks::check_shown(const SvgSurvey& survey, SvgPicture& picture) {
    for (SvgNode* image : survey.pictures) check_picture(*image, picture);
    for (const auto& [node, url] : survey.outside) {
        const std::optional<fs::path> file = file_of(url);
        if (std::error_code ignored; !file || !fs::is_regular_file(*file, ignored)) {
            document_.report(*node,
                             fmt::format("refers to \"{}\", which is not in its folder", url),
                             "copy that part into this SVG");
        } else if (!files_.contains(*file)) {
            add_file(url, true);
        }
    }
}

void SvgLinks::check_picture(SvgNode& image, SvgPicture& picture) {
    const std::string href(image.attribute("href"));
    if (href.empty() || href.starts_with('#')) return;
    const bool is_embedded = href.starts_with("data:");
    if (!is_embedded && image.name == "feImage" && href.find('#') != std::string::npos) return;
    const auto replace = [&](const std::string& uri) {
        if (uri.empty()) return;
        if (!is_embedded) replaced_[href] = uri;
        added_bytes_ += uri.size();
        if (added_bytes_ > 2 * largest_svg)
            document_.refuse_size("pictures in it that come to more than 256 MiB as PNG");
        image.set("href", uri);
        document_.is_rewritten = true;
    };
    if (!is_embedded) {
        if (const auto [known, is_new] = replaced_.try_emplace(href); !is_new)
            return replace(std::string(known->second));
    }
    const fs::path path = is_embedded ? document_.path : file_of(href).value_or("");
    std::string bytes =
        is_embedded ? content_of_data_uri(href) : read_bytes(path, document_.named_at, largest_svg);
    const RasterFormat* format = raster_format_of(bytes);
    if (!format && (bytes.find("<svg") < 4096 || bytes.starts_with("\x1F\x8B")))
        return check_inner_svg(image, path, std::move(bytes), picture);
    if (bytes.starts_with("BM")) return; // librsvg reads these itself, and they have no profiles
    try {
        if (!format) throw RasterFault(RasterFault::Kind::unsupported);
        const RasterHeader header = format->header(bytes);
        pixels_ += static_cast<double>(header.width) * static_cast<double>(header.height);
        if (pixels_ > 2 * most_pixels)
            document_.refuse_size("pictures in it of more than 200 megapixels in all");
        const bool is_jpeg = format == &jpeg_format;
        if ((is_jpeg || format == &png_format) && header.orientation == 1 &&
            ColourSpace(header).is_srgb()) {
            if (is_embedded) format->verify(bytes);
            // librsvg believes the stated type, which editors often get wrong.
            const std::string type = is_jpeg ? "image/jpeg" : "image/png";
            const bool is_misnamed =
                is_embedded && !href.starts_with("data:" + type) && !href.starts_with("data:;");
            return replace(is_misnamed ? data_uri(type, bytes) : "");
        }
        const std::optional<std::string> png = to_plain_png(bytes);
        if (!png) throw RasterFault(RasterFault::Kind::damaged);
        replace(data_uri("image/png", *png));
    } catch (const RasterFault&) {
        document_.report(image, "shows a picture that is damaged or of an unknown format",
                         "put it into the SVG again, as a PNG or JPEG");
    }
}

void SvgLinks::check_inner_svg(SvgNode& image, const fs::path& path, std::string text,
                               SvgPicture& picture) {
    const InnerSvg counted(document_);
    const std::uint64_t written = Fingerprint().add(text).number();
    const PicturePtr read = read_svg(path, std::move(text), document_.named_at);
    const SvgPicture& inner = *as_svg(*read);
    pixels_ += inner.width * inner.height;
    if (pixels_ > 2 * most_pixels)
        document_.refuse_size("pictures in it of more than 200 megapixels in all");
    if (inner.fonts) picture.fonts = inner.fonts;
    document_.faults.insert(document_.faults.end(), inner.faults.begin(), inner.faults.end());
    if (inner.has_links)
        document_.report(image, "shows an SVG whose own links are lost", "embed its pictures");
    std::string uri;
    if (Fingerprint().add(inner.svg).number() != written)
        uri = data_uri("image/svg+xml", inner.svg);
    if (uri.empty()) return;
    if (path != document_.path) replaced_[std::string(image.attribute("href"))] = uri;
    image.set("href", uri);
    document_.is_rewritten = true;
}

} // namespace playproof::face
