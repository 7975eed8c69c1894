#pragma once

#include "base/key.hpp"
#include "base/toml.hpp"

namespace playproof {

/// Reads one TOML table by its declared keys. A key that is absent or wrong gives nothing, and a
/// wrong one is reported.
class KeyReader {
public:
    /// `what` names the table in messages, such as "[[deck]]".
    KeyReader(const Node& table, const KeySet& keys, std::string what, Diagnostics& diagnostics);

    /// As it was written, whether right or wrong.
    const Node* written(std::string_view key) const;
    /// If it has its key's form.
    const Node* node(std::string_view key);
    /// Those items of a list, or entries of a table, that have their form. One text alone is a list
    /// of one.
    std::vector<const Node*> items(std::string_view key);
    std::optional<std::string> text(std::string_view key);
    std::optional<bool> flag(std::string_view key);
    std::optional<std::int64_t> whole(std::string_view key);
    /// The position of the key's text among its choices.
    std::optional<std::size_t> choice(std::string_view key);
    /// The key's value, or else the table.
    Place place_of(std::string_view key) const;

    /// Reports the key if it is absent. `example` is a line to add.
    void require(std::string_view key, std::string_view example);
    /// Reports each absent key that is declared as `Needed`.
    void require_needed();
    /// Refuses a file from a later version, and then returns false.
    bool check_format();
    /// Refuses the keys that are not declared, and then returns false.
    bool check_unknown_keys();

private:
    const Node& table_;
    const KeySet& keys_;
    std::string what_;
    Diagnostics& diagnostics_;
};

/// Refuses a value of another form, and then returns false.
bool check_form(const Node& node, const Form& form, Diagnostics& diagnostics);
/// Reports that `node` should have been `wanted`, such as "a whole number".
void report_wrong_type(const Node& node, std::string_view wanted, Diagnostics& diagnostics);
std::optional<std::int64_t> read_whole(const Node& node, std::int64_t min, std::int64_t max,
                                       Diagnostics& diagnostics);
/// The position of the node's text among `choices`.
std::optional<std::size_t> read_choice(const Node& node, const std::vector<std::string>& choices,
                                       Diagnostics& diagnostics);

} // namespace playproof
