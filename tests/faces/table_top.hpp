#pragma once

#include "app/project.hpp"
#include "layout/composer.hpp"
#include "render/painter.hpp"
#include "support/pdf.hpp"

namespace playproof::test {

/// A game of one deck, "deck", whose cards use the layout "card.toml".
class TableTop {
public:
    /// `cards` is the inside of the deck's list; `more` follows it in the game file.
    TableTop(std::string_view layout, std::string_view cards, std::string_view more = {});

    /// For pictures, fonts and translations. Write them before asking for anything else.
    const Folder& folder() const { return folder_; }
    /// A PNG of one colour.
    void write_png(const fs::path& name, int width, int height, unsigned colour) const;

    /// All that `check` says of its faces, or why it was refused.
    Diagnostics findings();
    std::vector<std::string> codes() { return test::codes(findings()); }
    std::string report();

    layout::Composer& composer();
    face::FacePtr face(std::size_t card = 0, const std::string& language = {}, int copy = 0);
    /// Each printed line, and each icon as its file's name in colons.
    std::vector<std::string> lines(std::size_t card = 0, const std::string& language = {});
    /// What the element with that id drew.
    std::vector<face::Leaf> drawn(std::string_view id, std::size_t card = 0);
    Raster raster(const render::PaintOptions& options = {}, Length bleed = {});
    /// Its sheets, as the program prints them.
    Pdf printed(std::vector<std::string> flags = {}) const;

private:
    Folder folder_;
    std::optional<app::Project> project_;
    std::optional<layout::Composer> composer_;
};

using Strings = std::vector<std::string>;

/// A layout that prints the field "text" over the whole safe zone.
constexpr std::string_view text_layout =
    R"(element = [{ id = "text", type = "text", text = "{text}" }])";

/// Within a twentieth of a millimetre.
bool is_near(Length a, Length b);
bool is_near(const Rect& a, const Rect& b);

} // namespace playproof::test

template <>
struct doctest::StringMaker<std::vector<std::string>> {
    static String convert(const std::vector<std::string>& strings);
};
