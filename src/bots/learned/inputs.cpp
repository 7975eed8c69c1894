#include "bots/learned/inputs.hpp"

#include <utility>

namespace playproof::bots {

void Inputs::clear() {
    constexpr unsigned first_bits = 10;
    slots_.assign(std::size_t{1} << first_bits, {});
    shift_ = 64 - first_bits;
    ends_ = {0};
    terms_.clear();
    row_keys_.clear();
    rows_.clear();
}

void Inputs::add_row(RowKey key, float weight) {
    if (weight == 0) return;
    const auto [row, is_new] = rows_.try_emplace(key, static_cast<std::uint32_t>(row_keys_.size()));
    if (is_new) row_keys_.push_back(key);
    terms_.push_back({row->second, weight});
}

void Inputs::place(const Slot& filled) {
    std::size_t slot = filled.name >> shift_;
    while (slots_[slot].name != 0) slot = (slot + 1) & (slots_.size() - 1);
    slots_[slot] = filled;
}

std::uint32_t Inputs::add_input(Hash name) {
    const auto input = static_cast<std::uint32_t>(size());
    ends_.push_back(static_cast<std::uint32_t>(terms_.size()));
    if (size() * 4 > slots_.size()) {
        --shift_;
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
            if (slot.name != 0) place(slot);
        }
    }
    place({name, input});
    return input;
}

} // namespace playproof::bots
