#pragma once

// An SVG as a tree with its styles worked out, which the other files here inspect and rewrite.

#include "base/diagnostic.hpp"
#include "base/files/read_file.hpp"
#include "face/geometry.hpp"

#include <list>
#include <map>
#include <optional>
#include <set>

namespace playproof::face {

constexpr std::size_t largest_svg = 128 * mebibyte;
constexpr int deepest_svg = 256;

/// An element, or the text between elements.
struct SvgNode {
    std::string tag;  ///< as written, with any prefix; empty for text
    std::string name; ///< without the prefix; empty for text and for other namespaces
    std::string text;
    std::vector<std::pair<std::string, std::string>> attributes;
    /// Its own properties, from attributes, style sheets and `style`.
    std::map<std::string, std::string, std::less<>> style;
    std::list<SvgNode> children;
    SvgNode* parent = nullptr; ///< what it inherits from
    int line = 0;

    // Each is empty if there is none. "href" finds `xlink:href` too.
    std::string_view attribute(std::string_view key) const;
    std::string_view own(std::string_view property) const;
    std::string_view inherited(std::string_view property) const;
    /// Whether there is more than white space in it, at any depth.
    bool has_text() const;

    void set(std::string_view key, std::string value);
    /// Overrides the property, wherever else it is given.
    void set_style(const std::string& property, const std::string& value);
    void rename(const std::string& new_name);
    SvgNode& insert(std::list<SvgNode>::iterator before, const std::string& child_name,
                    std::vector<std::pair<std::string, std::string>> child_attributes = {});
};

class SvgDocument {
public:
    /// Throws a Failure if it is malformed or past a limit.
    SvgDocument(fs::path file, std::string_view bytes, Place place);
    SvgDocument(const SvgDocument&) = delete;
    SvgDocument& operator=(const SvgDocument&) = delete;

    /// What "#id" or "url(#id)" names, if anything.
    SvgNode* find(std::string_view reference) const;
    std::string to_text() const;

    /// `problem` follows the element's name. The same one is reported for its first line only.
    void report(const SvgNode& node, const std::string& problem, std::string hint,
                Severity severity = Severity::warning, Code code = Code::not_drawn);
    /// Throws `too-large`. `excess` follows "has".
    [[noreturn]] void refuse_size(std::string_view excess) const;

    fs::path path;
    Place named_at;
    SvgNode root;
    std::vector<std::string> style_sheets; ///< the files that `<?xml-stylesheet?>` names
    std::map<std::string, SvgNode*, std::less<>> ids;
    std::vector<Diagnostic> faults;
    bool is_rewritten = false;
    /// Its style sheets have `@font-face` or import from the web.
    bool has_web_fonts = false;

private:
    std::set<std::string> reported_;
};

/// The element and all within it, as XML.
void write_svg(const SvgNode& node, std::string& out);
/// The bytes as they are, or unpacked if they are gzip's. Nothing if they come to too many.
std::optional<std::string> unpacked_svg(std::string_view bytes);
/// What stands inside "url(...)", without quotes; empty if there is none.
std::string_view url_in(std::string_view value);
/// Whether `word` is among the space-separated `words`.
bool is_one_of(std::string_view word, std::string_view words);

/// Fills in each node's `style`, and writes out what librsvg cannot read, such as `var()`.
/// `sheets` is the text of the style sheets that are files.
void work_out_styles(SvgDocument& document, const std::string& sheets);

// Measures are in the SVG's own units, each held as one point.

/// A list of lengths, where 100% is `whole`. It ends at the first that cannot be read.
std::vector<double> svg_lengths(std::string_view text, double whole = 1, double em = 12);
double svg_length(std::string_view text, double otherwise = 0, double whole = 1, double em = 12);
double font_size_of(const SvgNode& node);
Transform transform_of(const SvgNode& node);
/// "matrix(1,0,0,1,0,0)".
std::string matrix_text(const Transform& map);
/// The size that the element's `viewBox` shows, or else its width and height.
Size view_of(const SvgNode& svg);
/// Nothing unless it is a shape or a picture. `view` is what percentages are of.
std::optional<Path> outline_of(const SvgNode& shape, Size view);

} // namespace playproof::face
