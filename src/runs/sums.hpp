#pragma once

#include "runs/exact_sum.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

// What is kept of many games. Every sum here stays the same size however many games it holds,
// merges exactly in any order, and can be saved in a shard and loaded again.

namespace playproof::runs {

/// A map with whole numbers for keys is saved as a list of objects with these two keys.
struct PairKeys {
    std::string_view key, value;
};

/// A struct of sums lists its members once, as a tuple of these from `static auto fields()`.
template <typename Owner, typename Sum>
struct SumField {
    std::string_view name;
    Sum Owner::*member;
    PairKeys keys = {};
    bool may_be_missing = false;
};

/// For a field that the shards of an earlier release lack.
inline constexpr bool added_later = true;

template <typename Sum>
concept HasFields = requires {
    Sum::fields();
};
template <typename Sum>
concept IsMap = requires {
    typename Sum::mapped_type;
};
template <typename Sum>
concept IsList = std::ranges::random_access_range<Sum>;

template <HasFields Sum, typename Visit>
void for_each_field(const Visit& visit) {
    std::apply([&](const auto&... field) { (visit(field), ...); }, Sum::fields());
}

// Each of the next three takes a count, a struct with `fields`, a map or list of sums, or a class
// with its own `merge`, `save` and `load`.

template <typename Sum>
void merge_sums(Sum& ours, const Sum& theirs) {
    if constexpr (std::integral<Sum>) {
        ours += theirs;
    } else if constexpr (HasFields<Sum>) {
        for_each_field<Sum>(
            [&](auto field) { merge_sums(ours.*field.member, theirs.*field.member); });
    } else if constexpr (IsMap<Sum>) {
        for (const auto& [key, sum] : theirs) merge_sums(ours[key], sum);
    } else if constexpr (IsList<Sum>) {
        for (std::size_t at = 0; at < ours.size(); ++at) merge_sums(ours[at], theirs[at]);
    } else {
        ours.merge(theirs);
    }
}

template <typename Sum>
Value save_sums(const Sum& sums, [[maybe_unused]] PairKeys keys = {}) {
    if constexpr (std::integral<Sum>) {
        return sums;
    } else if constexpr (HasFields<Sum>) {
        Value saved;
        for_each_field<Sum>(
            [&](auto field) { saved.set(field.name, save_sums(sums.*field.member, field.keys)); });
        return saved;
    } else if constexpr (IsMap<Sum>) {
        Value saved = Value::List{};
        for (const auto& [key, sum] : sums) {
            saved.push(Value().set(keys.key, key).set(keys.value, save_sums(sum)));
        }
        return saved;
    } else if constexpr (IsList<Sum>) {
        Value saved = Value::List{};
        for (const auto& sum : sums) saved.push(save_sums(sum));
        return saved;
    } else {
        return sums.save();
    }
}

/// A list must have its size already. Throws Damaged.
template <typename Sum>
void load_sums(const Stored& stored, Sum& sums, [[maybe_unused]] PairKeys keys = {}) {
    if constexpr (std::integral<Sum>) {
        sums = stored.whole(0, std::int64_t{1} << 40U); // so that merging cannot overflow
    } else if constexpr (HasFields<Sum>) {
        for_each_field<Sum>([&](auto field) {
            if (field.may_be_missing && !stored[field.name].present()) return;
            load_sums(stored[field.name], sums.*field.member, field.keys);
        });
    } else if constexpr (IsMap<Sum>) {
        for (const Stored& pair : stored.items()) {
            load_sums(pair[keys.value], sums[pair[keys.key].whole(-Stored::largest)]);
        }
    } else if constexpr (IsList<Sum>) {
        const std::vector<Stored> items = stored.items();
        if (items.size() != sums.size()) stored.reject(counted(std::ssize(sums), "item"));
        for (std::size_t at = 0; at < items.size(); ++at) load_sums(items[at], sums[at]);
    } else {
        sums = Sum::load(stored);
    }
}

/// The mean, spread and range of a figure over games. A sampled game weighs 1; in an exhaustive
/// walk each weighs its probability.
class Moments {
public:
    /// The value must be a number. Past 1e150 it counts as that, so that its square stays finite.
    void add(double value, double weight = 1) {
        value = std::clamp(value, -1e150, 1e150);
        ++count_;
        min_ = std::min(min_, value);
        max_ = std::max(max_, value);
        weight_.add(weight);
        sum_.add(value * weight);
        squares_.add(value * value * weight);
    }

    void merge(const Moments& other);

    std::int64_t count() const { return count_; }
    double weight() const { return weight_.total(); }
    double sum() const { return sum_.total(); }
    // Each of these is 0 when nothing was added.
    double mean() const;
    /// Of the values themselves: it divides by n, not by n - 1.
    double sd() const;
    double min() const { return count_ > 0 ? min_ : 0; }
    double max() const { return count_ > 0 ? max_ : 0; }

    /// {"mean", "sd", "min", "max"}, each null when nothing was added.
    Value summary() const;
    Value save() const;
    static Moments load(const Stored& stored);

    bool operator==(const Moments&) const = default;

private:
    std::int64_t count_ = 0;
    double min_ = std::numeric_limits<double>::infinity();
    double max_ = -std::numeric_limits<double>::infinity();
    ExactSum weight_, sum_, squares_;
};

/// How often each whole number came up, by the weight of its games.
using Histogram = std::map<std::int64_t, ExactSum>;

struct Distribution {
    Moments moments;
    Histogram weights;

    void add(std::int64_t value, double weight = 1);
    /// The least value that is enough for that share of the games, such as 0.999.
    std::int64_t covering(double share) const;

    static auto fields() {
        return std::tuple{SumField{"measure", &Distribution::moments},
                          SumField{"weights", &Distribution::weights, {"value", "weight"}}};
    }
    bool operator==(const Distribution&) const = default;
};

/// Sums under names that a script makes up. A script might make a new name in every game, so only
/// those that sort first are kept: memory stays flat, and they are whole in any order of merging.
template <typename Sum>
class NamedSums {
public:
    static constexpr std::size_t most_names = 2'000;

    /// Lasts until the next call.
    Sum& operator[](std::string_view name) {
        if (const auto found = sums_.find(name); found != sums_.end()) return found->second;
        if (sums_.size() == most_names) {
            const auto last = std::prev(sums_.end());
            if (name > last->first) return left_out_ = Sum();
            sums_.erase(last);
        }
        return sums_[std::string(name)];
    }

    const Sum* find(std::string_view name) const {
        const auto found = sums_.find(name);
        return found == sums_.end() ? nullptr : &found->second;
    }

    auto begin() const { return sums_.begin(); }
    auto end() const { return sums_.end(); }
    std::size_t size() const { return sums_.size(); }

    /// An object with `describe(sum)` under each name.
    template <typename Describe>
    Value described(const Describe& describe) const {
        Value::Map entries;
        for (const auto& [name, sum] : sums_) entries.push_back({name, describe(sum)});
        return entries;
    }

    void merge(const NamedSums& other) {
        for (const auto& [name, sum] : other) merge_sums((*this)[name], sum);
    }

    Value save() const {
        return described([](const Sum& sum) { return save_sums(sum); });
    }

    static NamedSums load(const Stored& stored) {
        NamedSums loaded;
        for (const auto& [name, sum] : stored.entries()) load_sums(sum, loaded[name]);
        return loaded;
    }

private:
    std::map<std::string, Sum, std::less<>> sums_;
    Sum left_out_{};
};

} // namespace playproof::runs
