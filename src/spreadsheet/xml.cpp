#include "spreadsheet/xml.hpp"

#include "base/owned.hpp"
#include "base/text.hpp"

#include <expat.h>
#include <fmt/core.h>

#include <algorithm>

namespace playproof::spreadsheet {
namespace {

constexpr int deepest_element = 200;

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

struct XmlRun {
    XML_Parser parser;
    const XmlEvents& events;
    const ReadContext& context;
    int depth = 0;
    std::exception_ptr thrown;
};

/// An exception must not pass through the C library.
template <typename Event>
void guarded(void* data, Event event) {
    XmlRun& run = *static_cast<XmlRun*>(data);
    if (run.thrown) return;
    try {
        event(run);
    } catch (...) {
        run.thrown = std::current_exception();
        XML_StopParser(run.parser, XML_FALSE);
    }
}

void on_open(void* data, const char* name, const char** attributes) {
    guarded(data, [&](XmlRun& run) {
        if (++run.depth > deepest_element) {
            run.context.too_large(fmt::format("{} levels of nesting", deepest_element));
        }
        run.events.open(XmlTag(without_prefix(name), attributes));
    });
}

void on_close(void* data, const char* name) {
    guarded(data, [&](XmlRun& run) {
        --run.depth;
        if (run.events.close) run.events.close(without_prefix(name));
    });
}

void on_text(void* data, const char* text, int size) {
    guarded(data, [&](XmlRun& run) { run.events.text({text, static_cast<std::size_t>(size)}); });
}

/// No workbook declares entities, and they can multiply its size.
void on_doctype(void* data, const char* /*name*/, const char* /*system*/, const char* /*id*/,
                int has_declarations) {
    guarded(data, [&](XmlRun& run) {
        if (has_declarations != 0) run.context.damaged("its XML declares entities");
    });
}

} // namespace

std::string_view XmlTag::operator[](std::string_view attribute) const {
    for (const char** pair = attributes_; *pair != nullptr; pair += 2) {
        if (without_prefix(pair[0]) == attribute) return pair[1];
    }
    return "";
}

int XmlTag::number(std::string_view attribute, int absent, int most) const {
    const auto found = parse_number((*this)[attribute]);
    return found ? static_cast<int>(std::clamp<double>(*found, 0, most)) : absent;
}

void read_xml(std::string_view xml, const XmlEvents& events, const ReadContext& context) {
    const Owned<XML_ParserStruct, XML_ParserFree> parser(XML_ParserCreate(nullptr));
    if (!parser) throw std::bad_alloc();
    XmlRun run{parser.get(), events, context};
    XML_SetUserData(parser.get(), &run);
    XML_SetElementHandler(parser.get(), on_open, on_close);
    XML_SetStartDoctypeDeclHandler(parser.get(), on_doctype);
    if (events.text) XML_SetCharacterDataHandler(parser.get(), on_text);

    // Expat copies what it is given, and starts a cut tag again: so a few large pieces.
    constexpr std::size_t piece_size = 4 * mebibyte;
    for (bool last = false; !last;) {
        const std::string_view piece = xml.substr(0, piece_size);
        xml.remove_prefix(piece.size());
        last = xml.empty();
        const auto status =
            XML_Parse(parser.get(), piece.data(), static_cast<int>(piece.size()), last ? 1 : 0);
        if (run.thrown) std::rethrow_exception(run.thrown);
        if (status != XML_STATUS_OK) {
            context.damaged(fmt::format("its XML is broken ({})",
                                        XML_ErrorString(XML_GetErrorCode(parser.get()))));
        }
    }
}

} // namespace playproof::spreadsheet
