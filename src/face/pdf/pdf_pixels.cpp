#include "face/pdf/pdf_pixels.hpp"

#include "base/late_library.hpp"
#include "face/glib_handles.hpp"

#include <fmt/core.h>
#include <poppler.h>
#include <qpdf/Pl_String.hh>
#include <qpdf/QPDFWriter.hh>

#include <cmath>
#include <deque>

namespace playproof::face {
namespace {

constexpr std::size_t most_open_selections = 4;
constexpr std::size_t most_kept_page_pixels = 20'000'000;

struct PopplerLibrary : LateLibrary {
    using LateLibrary::LateLibrary;
    PLAYPROOF_LATE_FUNCTION(poppler_document_get_page);
    PLAYPROOF_LATE_FUNCTION(poppler_document_new_from_bytes);
    PLAYPROOF_LATE_FUNCTION(poppler_page_render);
};

const PopplerLibrary& poppler() {
    static const PopplerLibrary library(PLAYPROOF_LIBPOPPLER);
    return library;
}

/// A file of one page, whose top left is that of `box`, with nothing on it but the selection.
std::string file_of_selection(const PdfSelection& selection, const Rect& box) {
    const auto guard = selection.file->lock();
    SelectedContent content = selected_content(selection);
    const Transform to_sheet = content.to_page.then(Transform::move({-box.x, -box.bottom()}))
                                   .then(Transform::scale(1, -1));
    QPDF file;
    file.emptyPDF();
    PdfObject form = file.newStream(content.operators);
    form.replaceDict(PdfObject::parse(fmt::format("<< /Subtype /Form /BBox {} /Matrix [{}] >>",
                                                  box_text(content.box), pdf_matrix(to_sheet))));
    if (!content.resources.isIndirect())
        content.resources =
            selection.file->objects().makeIndirectObject(content.resources.shallowCopy());
    form.getDict().replaceKey("/Resources", file.copyForeignObject(content.resources));
    PdfObject page = PdfObject::parse(
        fmt::format("<< /Type /Page /MediaBox {} /Resources << /XObject << >> >> >>",
                    box_text({{}, {}, box.width, box.height})));
    page.getKey("/Resources").getKey("/XObject").replaceKey("/Card", form);
    page.replaceKey("/Contents", file.newStream("/Card Do"));
    file.addPage(file.makeIndirectObject(page), false);

    std::string bytes;
    Pl_String out("pdf", nullptr, bytes);
    QPDFWriter writer(file);
    writer.setOutputPipeline(&out);
    writer.setStreamDataMode(qpdf_s_preserve);
    writer.setStaticID(true);
    writer.write();
    return bytes;
}

struct OpenSelection {
    std::uint64_t fingerprint = 0;
    Object<PopplerDocument> document;
    Object<PopplerPage> page;
};

OpenSelection open_selection(const PdfSelection& selection, const Rect& box) {
    const std::string text = file_of_selection(selection, box);
    const Owned<GBytes, g_bytes_unref> bytes(g_bytes_new(text.data(), text.size()));
    GlibError error;
    OpenSelection open{selection.fingerprint()};
    open.document.reset(
        poppler().poppler_document_new_from_bytes(bytes.get(), nullptr, error.out()));
    if (open.document) open.page.reset(poppler().poppler_document_get_page(open.document.get(), 0));
    if (open.page) return open;
    throw Failure(Code::bad_pdf,
                  fmt::format("page {} cannot be drawn ({})", selection.page, error.message()),
                  place_of_file(selection.file->path()), "export the PDF again");
}

} // namespace

void draw_pdf_part(const PdfPart& part, int width, int height, std::uint32_t* pixels) {
    // Poppler's documents share their fonts' library, so they are drawn one at a time.
    static std::mutex lock;
    static auto& recent = *new std::deque<OpenSelection>;
    const std::scoped_lock guard(lock);
    const Rect box = part.selection.card.grown(part.selection.reach + 1_mm);
    auto open =
        std::ranges::find(recent, part.selection.fingerprint(), &OpenSelection::fingerprint);
    if (open == recent.end()) {
        if (recent.size() == most_open_selections) recent.pop_back();
        recent.push_front(open_selection(part.selection, box));
        open = recent.begin();
    }
    const Owned<cairo_surface_t, cairo_surface_destroy> surface(cairo_image_surface_create_for_data(
        reinterpret_cast<unsigned char*>(pixels), CAIRO_FORMAT_ARGB32, width, height, width * 4));
    const Owned<cairo_t, cairo_destroy> context(cairo_create(surface.get()));
    cairo_set_source_rgb(context.get(), 1, 1, 1);
    cairo_paint(context.get());
    cairo_scale(context.get(), width / part.shown.width.pt(), height / part.shown.height.pt());
    cairo_translate(context.get(), (box.x - part.shown.x).pt(), (box.y - part.shown.y).pt());
    poppler().poppler_page_render(open->page.get(), context.get());
    cairo_surface_flush(surface.get());
}

std::shared_ptr<const Bitmap> drawn_page(const std::shared_ptr<PdfFile>& file, int page,
                                         double dpi) {
    using Key = std::tuple<std::uint64_t, int, double>;
    static std::mutex lock;
    static std::deque<std::pair<Key, std::shared_ptr<const Bitmap>>> recent;
    const std::scoped_lock guard(lock);
    const Key key{file->fingerprint(), page, dpi};
    for (const auto& [known, bitmap] : recent) {
        if (known == key) return bitmap;
    }
    const Rect whole = file->page(page)->whole();
    const auto width = static_cast<int>(std::max(1L, std::lround(whole.width.in() * dpi)));
    const auto height = static_cast<int>(std::max(1L, std::lround(whole.height.in() * dpi)));
    const std::size_t size = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    // A page of fronts and its backs are always kept together.
    while (recent.size() > 1 && (recent.size() + 1) * size > most_kept_page_pixels)
        recent.pop_back();
    auto bitmap = std::make_shared<Bitmap>();
    draw_pdf_part({{file, page, whole}, whole}, width, height,
                  bitmap->store()(width, height, false));
    return recent.emplace_front(key, std::move(bitmap)).second;
}

} // namespace playproof::face
