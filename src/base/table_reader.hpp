#pragma once

#include "base/toml.hpp"
#include "base/units.hpp"

namespace playproof {

/// Reads the keys of one TOML table by type. A key that is absent or wrong gives nothing, and a
/// wrong one is reported. Asking for a key makes it known; `finish` reports all the others.
class TableReader {
public:
    /// `what` names the table in messages, such as "[[deck]]".
    TableReader(const Node& table, std::string what, Diagnostics& diagnostics);

    const Node* any(std::string_view key);
    std::optional<std::string> text(std::string_view key);
    std::optional<bool> flag(std::string_view key);
    std::optional<std::int64_t> whole(std::string_view key, std::int64_t min, std::int64_t max);
    std::optional<double> number(std::string_view key);
    std::optional<Length> length(std::string_view key);
    /// The position of the key's text among `choices`.
    std::optional<std::size_t> choice(std::string_view key,
                                      const std::vector<std::string>& choices);
    const Node* table(std::string_view key);
    /// The text items of a list. One text alone is a list of one.
    std::vector<const Node*> texts(std::string_view key);
    /// The tables of a list, such as every `[[deck]]`.
    std::vector<const Node*> tables(std::string_view key);

    /// Reports the key if it is absent. `example` is a line to add.
    void require(std::string_view key, std::string_view example);
    /// Reads `format`, and refuses a file from a later version. Absent means 1.
    void format(int newest);
    /// The key's value, or else the table.
    Place place_of(std::string_view key) const;
    void finish();

private:
    const Node* typed(std::string_view key, bool (Value::*is_right)() const,
                      std::string_view wanted);

    const Node& table_;
    std::string what_;
    Diagnostics& diagnostics_;
    std::vector<std::string> known_;
};

/// Reports that `node` should have been `wanted`, such as "a whole number".
void report_wrong_type(const Node& node, std::string_view wanted, Diagnostics& diagnostics);
std::optional<std::int64_t> read_whole(const Node& node, std::int64_t min, std::int64_t max,
                                       Diagnostics& diagnostics);

} // namespace playproof
