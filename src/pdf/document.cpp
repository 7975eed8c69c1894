#include "pdf/document.hpp"

#include "pdf/face_forms.hpp"

#include <fmt/core.h>

#include <array>

namespace playproof::pdf {
namespace {

std::string operands(Point point) {
    return fmt::format("{:.4f} {:.4f} ", point.x.pt(), point.y.pt());
}

std::string clip_operators(const face::Path& path) {
    if (path.empty()) return {};
    std::string text;
    path.for_each_step([&](face::Path::Verb verb, std::span<const Point> points) {
        for (const Point point : points) text += operands(point);
        text += {"mlch"[static_cast<std::size_t>(verb)], ' '};
    });
    return text + "W n ";
}

Object box_on(const Page& page, Rect box) {
    return Object::parse(fmt::format("[{}{}]", operands({box.x, page.size.height - box.bottom()}),
                                     operands({box.right(), page.size.height - box.y})));
}

Object page_object(const Page& page, FaceForms& faces, const Object& parent) {
    Object forms = Object::newDictionary();
    std::string content = fmt::format("1 0 0 -1 {}cm\n", operands({{}, page.size.height}));
    for (const Layer& layer : page.layers) {
        const std::size_t number = faces.number_of(layer);
        const std::string name = fmt::format("/Face{}", number);
        const face::Transform& to = layer.transform;
        forms.replaceKey(name, faces.form(number));
        content += fmt::format("q {:.6f} {:.6f} {:.6f} {:.6f} {}cm {}{} Do Q\n", to.xx, to.yx,
                               to.xy, to.yy, operands(to.shift), clip_operators(layer.clip), name);
    }
    const Object contents = Object::newStream(&faces.file());
    set_content(contents, content);
    Object object = Object::parse("<< /Type /Page /Resources << >> /Group << /Type /Group "
                                  "/S /Transparency /I true /CS /DeviceRGB >> >>");
    object.replaceKey("/Parent", parent);
    object.replaceKey("/Contents", contents);
    object.getKey("/Resources").replaceKey("/XObject", forms);
    object.replaceKey("/MediaBox", box_on(page, {{}, {}, page.size.width, page.size.height}));
    if (page.trim_box) object.replaceKey("/TrimBox", box_on(page, *page.trim_box));
    if (page.bleed_box) object.replaceKey("/BleedBox", box_on(page, *page.bleed_box));
    return faces.file().makeIndirectObject(object);
}

/// Links the bookmarks under `parent`: each takes the deeper ones after it, folded away.
void add_bookmarks(QPDF& file, Object parent, std::span<const Bookmark> marks, Object pages,
                   int sign) {
    Object previous;
    int count = 0;
    for (std::size_t index = 0, end = 0; index < marks.size(); index = end, ++count) {
        const Bookmark& mark = marks[index];
        end = index + 1;
        while (end < marks.size() && marks[end].depth > mark.depth) ++end;
        Object item = file.makeIndirectObject(Object::newDictionary(
            {{"/Title", Object::newUnicodeString(mark.title)},
             {"/Parent", parent},
             {"/Dest", Object::newArray({pages.getArrayItem(static_cast<int>(mark.page)),
                                         Object::newName("/Fit")})}}));
        if (previous.isInitialized()) {
            previous.replaceKey("/Next", item);
            item.replaceKey("/Prev", previous);
        } else {
            parent.replaceKey("/First", item);
        }
        parent.replaceKey("/Last", item);
        add_bookmarks(file, item, marks.subspan(index + 1, end - index - 1), pages, -1);
        previous = item;
    }
    if (count > 0) parent.replaceKey("/Count", Object::newInteger(count * sign));
}

Object viewer_preferences(Duplex duplex) {
    constexpr std::array keys{"", "/Duplex /Simplex", "/Duplex /DuplexFlipLongEdge",
                              "/Duplex /DuplexFlipShortEdge"};
    return Object::parse(
        fmt::format("<< /PrintScaling /None {} >>", keys.at(static_cast<std::size_t>(duplex))));
}

/// Points the file's catalogue at this document's pages, in place of any before.
void assemble(const Document& document, FaceForms& faces) {
    QPDF& file = faces.file();
    Object tree = file.makeIndirectObject(Object::parse("<< /Type /Pages >>"));
    Object pages = Object::newArray();
    for (const Page& page : document.pages) pages.appendItem(page_object(page, faces, tree));
    tree.replaceKey("/Kids", pages);
    tree.replaceKey("/Count", Object::newInteger(pages.getArrayNItems()));

    Object catalogue = Object::parse("<< /Type /Catalog >>");
    catalogue.replaceKey("/Pages", tree);
    catalogue.replaceKey("/ViewerPreferences", viewer_preferences(document.duplex));
    if (!document.bookmarks.empty()) {
        const Object outline = file.makeIndirectObject(Object::parse("<< /Type /Outlines >>"));
        add_bookmarks(file, outline, document.bookmarks, pages, 1);
        catalogue.replaceKey("/Outlines", outline);
        catalogue.replaceKey("/PageMode", Object::newName("/UseOutlines"));
    }
    file.getTrailer().replaceKey("/Root", file.makeIndirectObject(catalogue));
    const std::string author = Object::newUnicodeString(document.author).unparse();
    describe(file, document.title, document.author.empty() ? "" : "/Author " + author);
}

} // namespace

void write_documents(std::span<const Document> documents, render::PaintOptions options,
                     const Sink& sink) {
    if (documents.empty()) return;
    FaceForms faces(documents, std::move(options));
    for (std::size_t index = 0; index < documents.size(); ++index) {
        assemble(documents[index], faces);
        sink(index, bytes_of(faces.file()));
    }
}

} // namespace playproof::pdf
