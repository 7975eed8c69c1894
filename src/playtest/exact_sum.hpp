#pragma once

#include "playtest/stored.hpp"

#include <map>

namespace playproof::playtest {

/// A sum that is never rounded until it is read, so that neither the order nor the grouping of its
/// terms can change it. That is what makes results the same at any `--jobs`, and across shards.
class ExactSum {
public:
    /// The term must be finite.
    void add(double term) {
        if (term > -0x1p62 && term < 0x1p62) {
            const auto whole = static_cast<std::int64_t>(term);
            if (static_cast<double>(whole) == term) {
                wholes_ += whole;
                return;
            }
        }
        add_by_exponent(term);
    }

    void merge(const ExactSum& other);
    double total() const;

    Value save() const;
    static ExactSum load(const Stored& stored);

    bool operator==(const ExactSum&) const = default;

private:
    __extension__ using Wide = __int128;

    void add_by_exponent(double term);

    Wide wholes_ = 0;
    /// The other terms: for each power of two, the sum of the mantissas that it scales.
    std::map<int, Wide> mantissas_;
};

} // namespace playproof::playtest
