#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace playproof {

template <typename Items, typename Member>
std::vector<std::string> names_of(const Items& items, Member member) {
    std::vector<std::string> names;
    for (const auto& item : items) names.push_back(item.*member);
    return names;
}

/// Names among which many mistakes may be looked up, each at a cost that does not grow with them.
class NameIndex {
public:
    explicit NameIndex(std::vector<std::string> names);

    bool has(const std::string& name) const;
    /// What to give `nearest` or `suggest` for this word: all the names, or where there are
    /// hundreds, those that begin or end most like it.
    std::vector<std::string> candidates(std::string_view word) const;

private:
    using Spellings = std::vector<std::pair<std::string, std::size_t>>;

    std::vector<std::string> names_, sorted_;
    Spellings forwards_, backwards_;
};

} // namespace playproof
