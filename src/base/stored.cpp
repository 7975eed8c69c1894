#include "base/stored.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace playproof {

Stored::Stored(const Value& value, std::string name) : value_(&value), name_(std::move(name)) {}

Stored Stored::operator[](std::string_view key) const {
    if (!value_->is_map()) reject("an object");
    return Stored((*value_)[key], fmt::format("{}{}{}", name_, name_.empty() ? "" : ".", key));
}

void Stored::reject(std::string_view wanted) const {
    const std::string subject = name_.empty() ? "the file" : '"' + name_ + '"';
    throw Damaged(present() ? fmt::format("{} should be {}", subject, wanted)
                            : fmt::format("{} is missing", subject));
}

std::int64_t Stored::whole(std::int64_t min, std::int64_t max) const {
    if (value_->is_whole() && value_->whole() >= min && value_->whole() <= max) {
        return value_->whole();
    }
    // Some tools write 2 back as 2.0.
    if (value_->kind() == Value::Kind::decimal && std::abs(value_->number()) < 0x1p53) {
        const auto rounded = static_cast<std::int64_t>(value_->number());
        if (*value_ == Value(rounded) && rounded >= min && rounded <= max) return rounded;
    }
    reject(max >= std::numeric_limits<int>::max()
               ? fmt::format("a whole number, {} or more", min)
               : fmt::format("a whole number from {} to {}", min, max));
}

int Stored::small() const { return static_cast<int>(whole(0, std::numeric_limits<int>::max())); }

double Stored::number() const {
    if (!value_->is_number()) reject("a number");
    return value_->number();
}

bool Stored::flag() const {
    if (!value_->is_flag()) reject("true or false");
    return value_->flag();
}

const std::string& Stored::text() const {
    if (!value_->is_text()) reject("text");
    return value_->text();
}

std::optional<std::string> Stored::optional_text() const {
    return present() ? std::optional(text()) : std::nullopt;
}

std::vector<std::string> Stored::texts() const {
    std::vector<std::string> all;
    for (const Stored& item : items()) all.push_back(item.text());
    return all;
}

Code Stored::code() const {
    const auto code = find_code(text());
    if (!code) reject("a finding's code");
    return *code;
}

std::uint64_t Stored::seed() const {
    if (value_->is_whole()) return static_cast<std::uint64_t>(whole());
    constexpr std::string_view wanted = "a whole number in quotes";
    if (!value_->is_text()) reject(wanted);
    const std::string& digits = value_->text();
    const char* end = digits.data() + digits.size();
    std::uint64_t number = 0;
    const auto [stop, error] = std::from_chars(digits.data(), end, number);
    if (error != std::errc() || stop != end) reject(wanted);
    return number;
}

std::vector<Stored> Stored::items() const {
    if (!value_->is_list()) reject("a list");
    std::vector<Stored> all;
    for (const Value& item : value_->list()) {
        all.emplace_back(item, fmt::format("{}[{}]", name_, all.size()));
    }
    return all;
}

std::vector<std::pair<std::string, Stored>> Stored::entries() const {
    if (!value_->is_map()) reject("an object");
    std::vector<std::pair<std::string, Stored>> all;
    for (const auto& [key, item] : value_->map()) {
        all.emplace_back(key, Stored(item, name_ + '.' + key));
    }
    return all;
}

Value store_seed(std::uint64_t seed) { return std::to_string(seed); }

} // namespace playproof
