#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace playproof {

namespace fs = std::filesystem;

/// A file's text as UTF-8 with LF line ends, kept so that messages can quote it.
/// A workbook's sheet is a source too, with one line for each row.
class Source {
public:
    Source(fs::path path, std::string text, std::string sheet = {});

    const fs::path& path() const { return path_; }
    const std::string& text() const { return text_; }
    const std::string& sheet() const { return sheet_; }
    int line_count() const { return static_cast<int>(line_starts_.size()); }
    /// Counted from 1; empty outside the file.
    std::string_view line(int number) const;
    int line_at(std::size_t offset) const;

private:
    fs::path path_;
    std::string text_;
    std::string sheet_;
    std::vector<std::size_t> line_starts_;
};

using SourcePtr = std::shared_ptr<const Source>;

/// Where something was written. Everything counts from 1, and 0 is unknown.
struct Place {
    SourcePtr source;
    int line = 0;
    int column = 0; ///< in characters
    int cell_row = 0;
    int cell_column = 0;

    /// "B4" or "Deck!B4"; empty outside a table.
    std::string cell() const;
    /// "game.toml:12", "cards.csv:7, cell B4" or "cards.xlsx, cell Deck!B4".
    std::string to_text() const;
};

/// A file as a whole, such as an image.
Place place_of_file(const fs::path& path);
/// "A" for 1, "AA" for 27.
std::string column_letters(int column);

} // namespace playproof
