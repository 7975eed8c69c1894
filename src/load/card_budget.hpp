#pragma once

#include "base/toml.hpp"

namespace playproof::load {

/// What the cards of a whole game may come to. `each` and `fields` multiply what is written, so a
/// component asks for its share before any of its cards is made.
class CardBudget {
public:
    struct Amount {
        double cards = 0, fields = 0, bytes = 0;
    };

    /// False, with a refusal the first time, if that much more would pass a limit.
    bool allows(const Amount& more, const Place& place, Diagnostics& diagnostics);
    /// The same, and spends it if it is allowed.
    bool take(const Amount& more, const Place& place, Diagnostics& diagnostics);
    bool is_passed() const { return is_passed_; }

private:
    Amount spent_;
    bool is_passed_ = false;
};

} // namespace playproof::load
