#pragma once

#include "base/code.hpp"
#include "base/value.hpp"

#include <limits>
#include <optional>
#include <stdexcept>

namespace playproof {

/// JSON that parses, but does not hold what it should.
class Damaged : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A part of a JSON file or request that knows its own name. Each read throws Damaged if it does
/// not suit. It refers to the value, which must outlive it.
class Stored {
public:
    static constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();

    explicit Stored(const Value& value, std::string name = {});

    Stored operator[](std::string_view key) const;
    const Value& value() const { return *value_; }
    bool present() const { return !value_->is_nothing(); }

    std::int64_t whole(std::int64_t min = 0, std::int64_t max = largest) const;
    /// A whole number that fits an int and is not negative.
    int small() const;
    double number() const;
    bool flag() const;
    const std::string& text() const;
    Code code() const;
    /// As `store_seed` wrote it, or a plain whole number.
    std::uint64_t seed() const;
    std::vector<Stored> items() const;
    std::vector<std::string> texts() const;
    /// Nothing if it is missing or null.
    std::optional<std::string> optional_text() const;
    std::vector<std::pair<std::string, Stored>> entries() const;

    [[noreturn]] void reject(std::string_view wanted) const;

private:
    const Value* value_;
    std::string name_;
};

/// As text, because many JSON readers round numbers past 2^53.
Value store_seed(std::uint64_t seed);

} // namespace playproof
