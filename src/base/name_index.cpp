#include "base/name_index.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace playproof {
namespace {

constexpr std::size_t most_compared = 200;
constexpr std::ptrdiff_t neighbours_each_way = 8;

std::string reversed(const std::string& text) { return {text.rbegin(), text.rend()}; }

} // namespace

NameIndex::NameIndex(std::vector<std::string> names) : names_(std::move(names)), sorted_(names_) {
    std::ranges::sort(sorted_);
    if (names_.size() <= most_compared) return;
    for (std::size_t at = 0; at < names_.size(); ++at) {
        // Without capitals and punctuation, the commonest slips sort next to what was meant.
        forwards_.emplace_back(slug(names_[at]), at);
        backwards_.emplace_back(reversed(forwards_.back().first), at);
    }
    std::ranges::sort(forwards_);
    std::ranges::sort(backwards_);
}

bool NameIndex::has(const std::string& name) const {
    return std::ranges::binary_search(sorted_, name);
}

std::vector<std::string> NameIndex::candidates(std::string_view word) const {
    if (forwards_.empty()) return names_;
    std::vector<std::string> near;
    const auto add_around = [&](const Spellings& all, const std::string& spelling) {
        const auto at = std::ranges::lower_bound(all, std::pair(spelling, std::size_t{0}));
        const auto first = at - std::min(at - all.begin(), neighbours_each_way);
        const auto last = at + std::min(all.end() - at, neighbours_each_way);
        for (auto each = first; each != last; ++each) {
            const std::string& name = names_[each->second];
            if (std::ranges::count(near, name) == 0) near.push_back(name);
        }
    };
    add_around(forwards_, slug(word));
    add_around(backwards_, reversed(slug(word)));
    return near;
}

} // namespace playproof
