#pragma once

#include "bots/learned/model.hpp"

namespace playproof::bots {

/// One thing that is so in a view or an option, and how much of it there is.
struct Signal {
    std::uint32_t input = 0;
    float amount = 1;
};

/// A name for `Inputs::find`. Unlike with `blend`, no step waits for another: a view looks up
/// dozens of these at each decision.
constexpr Hash input_name(std::uint64_t topic, std::uint64_t first, std::uint64_t second = 0,
                          std::uint64_t third = 0) {
    return topic * 0xD1B5'4A32'D192'ED03 + first * 0x9E37'79B9'7F4A'7C15 +
           second * 0xBF58'476D'1CE4'E5B9 + third * 0x94D0'49BB'1331'11EB;
}

/// The things that one `Sight` has met so far. Each input, such as "the 9 of clubs in my hand",
/// stands for a weighted sum of rows: those of the card, of its suit and of its rank. So what is
/// learnt of one card carries over to others, and play still adds only one row for it.
class Inputs {
public:
    struct Term {
        std::uint32_t row = 0; ///< in `row_keys`
        float weight = 1;
    };

    Inputs() { clear(); }

    /// `name` need only be steady in one match. The first time, `describe()` gives its rows, by
    /// calling `add_row`.
    template <typename Describe>
    std::uint32_t find(Hash name, const Describe& describe) {
        name |= 1U;
        for (std::size_t slot = name >> shift_;; slot = (slot + 1) & (slots_.size() - 1)) {
            if (slots_[slot].name == name) [[likely]]
                return slots_[slot].input;
            if (slots_[slot].name == 0) return meet(name, describe);
        }
    }
    void add_row(RowKey key, float weight = 1);

    std::size_t size() const { return ends_.size() - 1; }
    std::span<const Term> terms(std::uint32_t input) const {
        return {terms_.data() + ends_[input], terms_.data() + ends_[input + 1]};
    }
    const std::vector<RowKey>& row_keys() const { return row_keys_; }

    /// A game may make up new prompts without end, so between games its inputs are forgotten.
    bool is_overgrown() const { return size() > 60'000; }
    void clear();

private:
    struct Slot {
        Hash name = 0;
        std::uint32_t input = 0;
    };

    /// Kept out of line, so that `find` is small enough to be put in line.
    template <typename Describe>
    [[gnu::cold, gnu::noinline]] std::uint32_t meet(Hash name, const Describe& describe) {
        describe();
        return add_input(name);
    }
    std::uint32_t add_input(Hash name);
    void place(const Slot& filled);

    std::vector<Slot> slots_;
    unsigned shift_ = 0;
    std::vector<std::uint32_t> ends_;
    std::vector<Term> terms_;
    std::vector<RowKey> row_keys_;
    std::unordered_map<RowKey, std::uint32_t> rows_;
};

} // namespace playproof::bots
