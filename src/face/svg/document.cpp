#include "face/svg/document.hpp"

#include "base/files/decode_text.hpp"
#include "base/text.hpp"
#include "face/glib_handles.hpp"
#include "face/picture.hpp"

// Expat declares its guard against entity bombs only where this is defined.
#ifndef XML_DTD
#define XML_DTD 1
#endif
#include <expat.h>
#include <fmt/core.h>
#include <gio/gio.h>

#include <algorithm>

namespace playproof::face {
namespace {

int current_line(XML_Parser parser) {
#if XML_MAJOR_VERSION * 100 + XML_MINOR_VERSION >= 209
    return static_cast<int>(XML_GetCurrentLineNumber64(parser));
#else
    return static_cast<int>(XML_GetCurrentLineNumber(parser));
#endif
}

constexpr int most_svg_elements = 200'000;
constexpr std::size_t most_entity_text = 16 * mebibyte;
constexpr std::size_t most_svg_faults = 20;

bool is_attribute(std::string_view written, std::string_view key) {
    return written == key || (key == "href" && written.ends_with(":href"));
}

/// The quoted value after `key`, in an XML declaration or instruction.
std::string quoted_after(std::string_view text, std::string_view key) {
    const std::size_t quote = text.find_first_of("\"'", text.find(key));
    if (quote == std::string_view::npos) return {};
    return std::string(text.substr(quote + 1, text.find(text[quote], quote + 1) - quote - 1));
}

/// Builds the tree as Expat reads. Nothing may be thrown through Expat, so it notes an `excess`.
struct SvgTreeBuilder {
    SvgDocument& document;
    XML_Parser parser;
    SvgNode* open = nullptr;
    int depth = 0, count = 0;
    std::size_t room = 0; ///< for text and attributes, which a DTD's defaults can multiply too
    std::string excess;
    /// For each prefix's attribute, such as "xmlns:svg": whether its open declarations are SVG's.
    std::map<std::string, std::vector<bool>> namespaces;

    void stop(std::string what) {
        excess = std::move(what);
        XML_StopParser(parser, XML_FALSE);
    }

    void spend(std::size_t bytes) {
        if (bytes > room) return stop("entities that come to more than 16 MiB");
        room -= bytes;
    }

    void start(const char* tag, const char** attributes) {
        if (++depth > deepest_svg)
            return stop(fmt::format("more than {} levels of nesting", deepest_svg));
        if (++count > most_svg_elements)
            return stop(fmt::format("more than {} elements", thousands(most_svg_elements)));
        SvgNode& node = open ? open->children.emplace_back() : document.root;
        node.tag = tag;
        node.parent = std::exchange(open, &node);
        node.line = current_line(parser);
        for (; *attributes; attributes += 2) {
            const auto& [key, value] = node.attributes.emplace_back(attributes[0], attributes[1]);
            spend(key.size() + value.size());
            if (key == "id") document.ids.emplace(value, &node);
            if (key.starts_with("xmlns"))
                namespaces[key].push_back(value.empty() || value == "http://www.w3.org/2000/svg");
        }
        const std::size_t colon = node.tag.find(':');
        const bool is_plain = colon == std::string::npos;
        const auto& declared =
            namespaces[is_plain ? "xmlns" : "xmlns:" + node.tag.substr(0, colon)];
        if (declared.empty() ? is_plain : declared.back()) node.name = node.tag.substr(colon + 1);
    }

    void end() {
        if (!excess.empty()) return;
        for (const auto& [key, value] : open->attributes) {
            if (key.starts_with("xmlns")) namespaces[key].pop_back();
        }
        open = open->parent;
        --depth;
    }

    void add_text(std::string_view text) {
        spend(text.size());
        if (!excess.empty()) return;
        if (open->children.empty() || !open->children.back().tag.empty())
            open->children.emplace_back().parent = open;
        open->children.back().text += text;
    }

    void listen() {
        XML_SetUserData(parser, this);
        XML_SetBillionLaughsAttackProtectionActivationThreshold(parser, room);
        XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, 2);
        using Self = SvgTreeBuilder*;
        XML_SetElementHandler(
            parser,
            [](void* self, const char* tag, const char** attributes) {
                static_cast<Self>(self)->start(tag, attributes);
            },
            [](void* self, const char*) { static_cast<Self>(self)->end(); });
        XML_SetCharacterDataHandler(parser, [](void* self, const char* text, int size) {
            static_cast<Self>(self)->add_text({text, static_cast<std::size_t>(size)});
        });
        XML_SetProcessingInstructionHandler(parser, [](void* self, const char* target,
                                                       const char* data) {
            if (std::string_view(target) != "xml-stylesheet") return;
            static_cast<Self>(self)->document.style_sheets.push_back(quoted_after(data, "href"));
        });
    }
};

void append_escaped(std::string_view text, std::string& out) {
    for (const char c : text) {
        if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\n') {
            out += fmt::format("&#{};", static_cast<int>(c));
        } else {
            out += c;
        }
    }
}

} // namespace

std::string_view SvgNode::attribute(std::string_view key) const {
    for (const auto& [written, value] : attributes) {
        if (is_attribute(written, key)) return trim(value);
    }
    return {};
}

std::string_view SvgNode::own(std::string_view property) const {
    const auto found = style.find(property);
    return found == style.end() ? std::string_view() : found->second;
}

std::string_view SvgNode::inherited(std::string_view property) const {
    for (const SvgNode* node = this; node; node = node->parent) {
        const std::string_view value = node->own(property);
        if (!value.empty() && value != "inherit") return value;
    }
    return {};
}

bool SvgNode::has_text() const {
    if (name == "title" || name == "desc") return false;
    return text.find_first_not_of(" \t\r\n") != std::string::npos ||
           std::ranges::any_of(children, &SvgNode::has_text);
}

void SvgNode::set(std::string_view key, std::string value) {
    std::erase_if(attributes, [&](const auto& each) { return is_attribute(each.first, key); });
    if (!value.empty()) attributes.emplace_back(key, std::move(value));
}

void SvgNode::set_style(const std::string& property, const std::string& value) {
    // Twice, since librsvg 2.54 cannot read `!important` after a list.
    set("style",
        fmt::format("{0};{1}:{2};{1}:{2} !important", attribute("style"), property, value));
    style[property] = value;
}

void SvgNode::rename(const std::string& new_name) {
    tag = tag.substr(0, tag.find(':') + 1) + new_name;
    name = new_name;
}

SvgNode& SvgNode::insert(std::list<SvgNode>::iterator before, const std::string& child_name,
                         std::vector<std::pair<std::string, std::string>> child_attributes) {
    SvgNode& child = *children.insert(
        before,
        {.tag = tag, .attributes = std::move(child_attributes), .parent = this, .line = line});
    child.rename(child_name);
    return child;
}

SvgDocument::SvgDocument(fs::path file, std::string_view bytes, Place place)
    : path(std::move(file)), named_at(std::move(place)) {
    const bool is_packed = bytes.starts_with("\x1F\x8B");
    const std::optional<std::string> plain = is_packed ? unpacked_svg(bytes) : std::nullopt;
    if (plain) bytes = *plain;
    if (bytes.size() > largest_svg || (is_packed && !plain)) refuse_size("more than 128 MiB");
    // Expat knows few encodings, so any other is converted first.
    const std::string encoding = bytes.starts_with("<?xml")
                                     ? quoted_after(bytes.substr(0, bytes.find('>')), "encoding")
                                     : "";
    std::optional<std::string> converted;
    if (!encoding.empty() && lower(encoding) != "utf-8") {
        DecodedText decoded = decode_text(bytes, encoding);
        if (decoded.is_whole) converted = std::move(decoded.text);
    }
    if (converted) bytes = *converted;

    const Owned<XML_ParserStruct, XML_ParserFree> parser(
        XML_ParserCreate(converted ? "UTF-8" : nullptr));
    SvgTreeBuilder builder{
        .document = *this, .parser = parser.get(), .room = bytes.size() + most_entity_text};
    builder.listen();
    if (XML_Parse(parser.get(), bytes.data(), static_cast<int>(bytes.size()), 1) == XML_STATUS_OK)
        return;
    const XML_Error error = XML_GetErrorCode(parser.get());
    if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) builder.spend(SIZE_MAX);
    if (!builder.excess.empty()) refuse_size(builder.excess);
    refuse_picture(path, named_at,
                   fmt::format("is a broken SVG (line {}: {})", current_line(parser.get()),
                               XML_ErrorString(error)),
                   "save it again from your drawing program, as plain SVG");
}

SvgNode* SvgDocument::find(std::string_view reference) const {
    if (!reference.starts_with('#')) reference = url_in(reference);
    if (!reference.starts_with('#')) return nullptr;
    const auto found = ids.find(reference.substr(1));
    return found == ids.end() ? nullptr : found->second;
}

std::string SvgDocument::to_text() const {
    std::string text;
    for (const std::string& sheet : style_sheets)
        text += fmt::format(R"(<?xml-stylesheet type="text/css" href="{}"?>)", sheet);
    write_svg(root, text);
    return text;
}

void SvgDocument::report(const SvgNode& node, const std::string& problem, std::string hint,
                         Severity severity, Code code) {
    if (severity == Severity::note && reported_.size() >= most_svg_faults / 2) return;
    if (reported_.size() >= most_svg_faults) return;
    if (!reported_.insert(code == Code::not_drawn ? node.name + problem : problem).second) return;
    faults.push_back(
        {severity, code,
         fmt::format("in \"{}\", <{}> on line {} {}", path.string(), node.tag, node.line, problem),
         place_of_file(path), std::move(hint)});
}

void SvgDocument::refuse_size(std::string_view excess) const {
    throw Failure(Code::too_large, fmt::format("the SVG \"{}\" has {}", path.string(), excess),
                  named_at.source ? named_at : place_of_file(path),
                  "simplify the drawing, or export it as a PNG");
}

void write_svg(const SvgNode& node, std::string& out) {
    if (node.tag.empty()) return append_escaped(node.text, out);
    out += '<' + node.tag;
    for (const auto& [key, value] : node.attributes) {
        out += ' ' + key + "=\"";
        append_escaped(value, out);
        out += '"';
    }
    out += '>';
    for (const SvgNode& child : node.children) write_svg(child, out);
    out += "</" + node.tag + '>';
}

std::optional<std::string> unpacked_svg(std::string_view bytes) {
    if (!bytes.starts_with("\x1F\x8B")) return std::string(bytes);
    const Object<GInputStream> packed(g_memory_input_stream_new_from_data(
        bytes.data(), static_cast<gssize>(bytes.size()), nullptr));
    const Object<GZlibDecompressor> gzip(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP));
    const Object<GInputStream> stream(
        g_converter_input_stream_new(packed.get(), G_CONVERTER(gzip.get())));
    std::string text, piece(mebibyte / 16, '\0');
    while (true) {
        const gssize size =
            g_input_stream_read(stream.get(), piece.data(), piece.size(), nullptr, nullptr);
        if (size <= 0) return text;
        if (text.size() + static_cast<std::size_t>(size) > largest_svg) return std::nullopt;
        text.append(piece, 0, static_cast<std::size_t>(size));
    }
}

std::string_view url_in(std::string_view value) {
    const std::size_t start = value.find("url(");
    if (start == std::string_view::npos) return {};
    value = trim(value.substr(start + 4));
    if (value.starts_with('"') || value.starts_with('\''))
        return value.substr(1, value.find(value.front(), 1) - 1);
    return trim(value.substr(0, value.find(')')));
}

bool is_one_of(std::string_view word, std::string_view words) {
    if (word.empty()) return false;
    for (auto at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
            return true;
    }
    return false;
}

} // namespace playproof::face
