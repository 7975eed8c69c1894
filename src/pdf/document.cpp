#include "pdf/document.hpp"

#include "base/deflate.hpp"
#include "base/fingerprint.hpp"
#include "pdf/face_forms.hpp"
#include "pdf/objects.hpp"

#include <fmt/core.h>

#include <array>
#include <set>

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

std::string box_on(const Page& page, std::string_view name, Rect box) {
    return fmt::format("{} [{}{}] ", name, operands({box.x, page.size.height - box.bottom()}),
                       operands({box.right(), page.size.height - box.y}));
}

std::string text_string(const std::string& text) {
    return Object::newUnicodeString(text).unparse();
}

/// A PDF holds an address in ASCII.
std::string uri_string(const std::string& address) {
    std::string ascii;
    for (const unsigned char c : address)
        ascii +=
            c > ' ' && c < 0x7F ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
    return Object::newString(ascii).unparse();
}

/// Writes the pages of a document whose forms are in its file, and all that lists the pages.
class PageWriter {
public:
    PageWriter(const FaceForms& faces, std::size_t document, FileWriter& file)
        : faces_(faces), document_(document), file_(file), tree_(file.reserve()) {}

    void finish(const Document& document) {
        std::string kids;
        pages_.resize(document.pages.size());
        for (std::size_t index = 0; index < pages_.size(); ++index) {
            add_page(document.pages, index);
            kids += reference(pages_[index]) + '\n';
        }
        file_.write(tree_,
                    fmt::format("<< /Type /Pages /Count {} /Kids [{}] >>", pages_.size(), kids));
        const int catalogue = add_catalogue(document);
        const int info = file_.add(
            fmt::format("<< /Creator (Playproof) /Producer (Playproof) /Title {} {} >>",
                        text_string(document.title),
                        document.author.empty() ? "" : "/Author " + text_string(document.author)));
        file_.finish(fmt::format("/Root {0} /Info {1} /ID [({2}) ({2})]", reference(catalogue),
                                 reference(info), Fingerprint().add(document.title).hex()));
    }

private:
    /// A link may need a page's number before that page is written.
    int number_of(std::size_t page) {
        if (pages_.at(page) == 0) pages_[page] = file_.reserve();
        return pages_[page];
    }

    std::string links_of(const std::vector<Page>& pages, std::size_t index) {
        std::string links;
        for (const Link& link : pages[index].links) {
            const auto to = index + static_cast<std::size_t>(link.pages_ahead);
            const std::string action =
                link.address.empty()
                    ? fmt::format("/Dest [{} /XYZ null {:.2f} null]", reference(number_of(to)),
                                  (pages[to].size.height - link.top).pt())
                    : "/A << /S /URI /URI " + uri_string(link.address) + " >>";
            links += reference(file_.add(
                         fmt::format("<< /Type /Annot /Subtype /Link /Border [0 0 0] {}{} >>",
                                     box_on(pages[index], "/Rect", link.box), action))) +
                     ' ';
        }
        return links.empty() ? "" : "/Annots [" + links + "] ";
    }

    void add_page(const std::vector<Page>& pages, std::size_t index) {
        const Page& page = pages[index];
        std::set<int> shown;
        std::string forms;
        std::string content = fmt::format("1 0 0 -1 {}cm\n", operands({{}, page.size.height}));
        for (const Layer& layer : page.layers) {
            const int form = faces_.form_of(layer, document_);
            if (shown.insert(form).second)
                forms += fmt::format("/Face{} {} ", form, reference(form));
            const face::Transform& to = layer.transform;
            content +=
                fmt::format("q {:.6f} {:.6f} {:.6f} {:.6f} {}cm {}/Face{} Do Q\n", to.xx, to.yx,
                            to.xy, to.yy, operands(to.shift), clip_operators(layer.clip), form);
        }
        std::string boxes = box_on(page, "/MediaBox", {{}, {}, page.size.width, page.size.height});
        if (page.trim_box) boxes += box_on(page, "/TrimBox", *page.trim_box);
        if (page.bleed_box) boxes += box_on(page, "/BleedBox", *page.bleed_box);
        const int contents = file_.add_stream("/Filter /FlateDecode", deflated(content));
        boxes += links_of(pages, index);
        file_.write(
            number_of(index),
            fmt::format(
                "<< /Type /Page /Parent {} {}/Contents {} /Resources << /XObject << {}>> >> "
                "/Group << /Type /Group /S /Transparency /I true /CS /DeviceRGB >> >>",
                reference(tree_), boxes, reference(contents), forms));
    }

    /// Writes the bookmarks under `parent`: each takes the deeper ones after it, folded away.
    /// Returns the entries by which `parent` lists them.
    std::string add_bookmarks(int parent, std::span<const Bookmark> marks, int sign) {
        if (marks.empty()) return {};
        const int first = file_.reserve();
        int previous = 0;
        int count = 0;
        int item = first;
        for (std::size_t index = 0, end = 0; index < marks.size(); index = end, ++count) {
            const Bookmark& mark = marks[index];
            end = index + 1;
            while (end < marks.size() && marks[end].depth > mark.depth) ++end;
            std::string links = add_bookmarks(item, marks.subspan(index + 1, end - index - 1), -1);
            const int next = end < marks.size() ? file_.reserve() : 0;
            if (previous != 0) links += " /Prev " + reference(previous);
            if (next != 0) links += " /Next " + reference(next);
            file_.write(item, fmt::format("<< /Title {} /Parent {} /Dest [{} /Fit] {} >>",
                                          text_string(mark.title), reference(parent),
                                          reference(pages_.at(mark.page)), links));
            previous = item;
            item = next;
        }
        return fmt::format("/First {} /Last {} /Count {}", reference(first), reference(previous),
                           count * sign);
    }

    int add_catalogue(const Document& document) {
        constexpr std::array duplex{"", "/Duplex /Simplex", "/Duplex /DuplexFlipLongEdge",
                                    "/Duplex /DuplexFlipShortEdge"};
        std::string outline;
        if (!document.bookmarks.empty()) {
            const int root = file_.reserve();
            file_.write(root, fmt::format("<< /Type /Outlines {} >>",
                                          add_bookmarks(root, document.bookmarks, 1)));
            outline = "/PageMode /UseOutlines /Outlines " + reference(root);
        }
        return file_.add(fmt::format(
            "<< /Type /Catalog /Pages {} /ViewerPreferences << /PrintScaling /None {} >> {} >>",
            reference(tree_), duplex.at(static_cast<std::size_t>(document.duplex)), outline));
    }

    const FaceForms& faces_;
    std::size_t document_;
    FileWriter& file_;
    int tree_;
    std::vector<int> pages_;
};

} // namespace

std::vector<std::uint64_t> stream_documents(std::span<const Document> documents,
                                            const WriteOptions& options,
                                            std::span<const ByteSink> sinks) {
    std::vector<FileWriter> files(sinks.begin(), sinks.end());
    ImageSplicer images(files);
    FaceForms faces(documents);
    faces.write(files, options.paint, images);
    std::vector<std::uint64_t> picture_bytes = images.write(options.pictures, options.jobs);
    for (std::size_t index = 0; index < documents.size(); ++index) {
        PageWriter(faces, index, files[index]).finish(documents[index]);
    }
    return picture_bytes;
}

void write_documents(std::span<const Document> documents, render::PaintOptions options,
                     const Sink& sink) {
    std::vector<std::string> files(documents.size());
    std::vector<ByteSink> sinks;
    for (std::string& file : files)
        sinks.emplace_back([&file](std::string_view bytes) { file += bytes; });
    stream_documents(documents, {.paint = std::move(options)}, sinks);
    for (std::size_t index = 0; index < files.size(); ++index) sink(index, files[index]);
}

} // namespace playproof::pdf
