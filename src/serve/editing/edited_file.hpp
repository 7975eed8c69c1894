#pragma once

#include "base/toml.hpp"

namespace playproof::serve {

/// A file's bytes before and after an edit.
struct FileChange {
    fs::path path;
    std::optional<std::string> before; ///< nothing for a file that the edit makes
    std::string after;
};

[[noreturn]] void refuse_edit(std::string message, std::string hint);
[[noreturn]] void refuse_stale_edit(const fs::path& file);

/// Small changes to one of the game's text files, which leave every other byte as it is.
/// All of it throws a Failure for what cannot be done so.
class EditedFile {
public:
    /// Refuses a file that is no longer what was read as `source`.
    explicit EditedFile(SourcePtr source);

    /// The file as TOML. Its places are those of the game that was read from it.
    const Node& root();
    /// The table that starts at that place, or else that holds the value there. Null if none does.
    const Node* table_at(const Place& place);
    const Node* table_holding(const Place& place);

    /// Replaces the key's value, or adds the key. `value` is as TOML writes it.
    void set_key(const Node& table, const std::string& key, const std::string& value);
    void append(const std::string& lines);
    /// In a CSV or TSV: the cell in the row of `beside`, under the heading that stands for `name`.
    /// A column that is not there is added.
    void set_cell(const Place& beside, std::string_view text_beside, const std::string& name,
                  const std::string& value);

    FileChange finish();

private:
    struct Splice {
        std::size_t from = 0, to = 0;
        std::string text;
    };

    std::size_t offset_of(const Place& place) const;
    std::size_t end_of_value(std::size_t start) const;

    SourcePtr source_;
    std::string bytes_, line_end_;
    std::optional<Node> root_;
    std::vector<Splice> splices_;
};

} // namespace playproof::serve
