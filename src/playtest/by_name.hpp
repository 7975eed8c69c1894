#pragma once

#include "playtest/stored.hpp"

#include <map>

namespace playproof::playtest {

/// Figures under names that a script makes up. `Figure` has `merge`, `save` and `load`.
/// A script might make a new name in every game, so only those that sort first are kept: memory
/// stays flat, and their figures are whole in any order of merging.
template <typename Figure>
class ByName {
public:
    static constexpr std::size_t most_names = 2'000;

    /// Lasts until the next call.
    Figure& operator[](std::string_view name) {
        if (const auto found = figures_.find(name); found != figures_.end()) return found->second;
        if (figures_.size() == most_names) {
            const auto last = std::prev(figures_.end());
            if (name > last->first) return left_out_ = Figure();
            figures_.erase(last);
        }
        return figures_[std::string(name)];
    }

    const Figure* find(std::string_view name) const {
        const auto found = figures_.find(name);
        return found == figures_.end() ? nullptr : &found->second;
    }

    auto begin() const { return figures_.begin(); }
    auto end() const { return figures_.end(); }
    std::size_t size() const { return figures_.size(); }

    void merge(const ByName& other) {
        for (const auto& [name, figure] : other) (*this)[name].merge(figure);
    }

    Value save() const {
        Value::Map saved;
        for (const auto& [name, figure] : figures_) saved.push_back({name, figure.save()});
        return saved;
    }

    static ByName load(const Stored& stored) {
        ByName loaded;
        for (const auto& [name, figure] : stored.entries()) loaded[name] = Figure::load(figure);
        return loaded;
    }

private:
    std::map<std::string, Figure, std::less<>> figures_;
    Figure left_out_;
};

} // namespace playproof::playtest
