#pragma once

#include "base/diagnostic.hpp"

#include <array>

namespace playproof::layout {

/// In bytes: several pages of small print. Setting a text takes more than linear time in its
/// length.
constexpr std::size_t longest_text = 30'000;

/// The limits on making one face, where `repeat`, tables and `[define]` multiply what is written.
class FaceBudget {
public:
    enum class Use : std::uint8_t { elements, cells, text, defined, depth, work, effects };

    explicit FaceBudget(Diagnostics& findings) : findings_(findings) {}

    /// False once any limit is passed. The first is reported, and nothing more need be made.
    bool spend(Use use, std::int64_t amount, const Place& place);
    bool is_passed() const { return is_passed_; }

private:
    Diagnostics& findings_;
    std::array<std::int64_t, 7> spent_{};
    bool is_passed_ = false;
};

} // namespace playproof::layout
