#include "bots/learned/traits.hpp"

#include "base/text.hpp"
#include "bots/learned/restriction.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace playproof::bots {

using table::blend;
using table::hash_of;

namespace {

constexpr std::size_t most_traits = 24, most_words = 4, most_numbers = 3;
/// A field with more values than this is only a quantity.
constexpr std::size_t most_values_named = 16;
/// Each value up to this has a row of its own; larger ones share a band.
constexpr double largest_named = 12;

Hash hash_of_value(const Value& value) {
    return value.is_number() ? std::bit_cast<Hash>(value.number() + 0.0) : hash_of(value.to_text());
}

} // namespace

float squashed(double number) {
    int exponent = 0;
    const double fraction = std::frexp(1 + std::min(std::abs(number), 1e9), &exponent);
    return static_cast<float>(std::copysign(exponent + 2 * fraction - 2, number) / 2);
}

Traits traits_of_number(Hash name, double number) {
    if (!std::isfinite(number)) return {{name}};
    const double band = std::abs(number) <= largest_named ? std::round(number) + 0.0
                                                          : std::round(squashed(number) * 8) * 100;
    return {{name, squashed(number)}, {blend(name, std::bit_cast<Hash>(band)), 0.5F}};
}

Traits traits_of_text(std::string_view text) {
    const Hash wording = table::hash_of_wording(text);
    Traits traits{{blend(1, wording)}};
    const std::vector<std::string> words = split(slug(text.substr(0, 200), ' '), ' ');
    std::size_t numbers = 0, plain = 0;
    for (const std::string& word : words) {
        if (const std::optional<std::int64_t> number = parse_whole(word)) {
            if (++numbers > most_numbers) continue;
            const Traits more =
                traits_of_number(blend(wording, numbers), static_cast<double>(*number));
            traits.insert(traits.end(), more.begin(), more.end());
        } else if (words.size() > 1 && ++plain <= most_words) {
            traits.push_back({blend(2, hash_of(word)), 0.5F});
        }
    }
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    if (std::ranges::any_of(text, is_digit))
        traits.push_back({blend(3, hash_of(text)), 0.5F, true});
    return traits;
}

FieldTraits::FieldTraits(const table::Catalogue& catalogue)
    : catalogue_(catalogue), faces_(catalogue.faces.size()) {
    for (const table::CardFace& face : catalogue.faces) count(face.card->fields);
    for (const table::MapSpec& map : catalogue.maps) {
        for (const table::SpaceSpec& space : map.spaces) count(*space.fields);
    }
    rank_faces();
}

void FieldTraits::rank_faces() {
    std::vector<std::pair<double, std::string_view>> words, numbers;
    for (const auto& [name, spread] : spreads_) {
        if (spread.values.size() < 2) continue;
        double pieces = 0;
        for (const auto& [value, count] : spread.values) pieces += count;
        const auto values = static_cast<double>(spread.values.size());
        // Of fields that are as common, many steps make a rank, and few words a suit.
        if (spread.count > 0) numbers.emplace_back(-spread.count - values / pieces / 2, name);
        if (spread.count == 0 && values * 2 <= pieces)
            words.emplace_back(values / pieces - pieces, name);
    }
    std::ranges::sort(words);
    std::ranges::sort(numbers);
    for (const table::CardFace& face : catalogue_.faces) {
        Rank& rank = ranks_.emplace_back();
        for (std::size_t at = 0; at < std::min(words.size(), rank.words.size()); ++at) {
            const Value& value = face.card->value(words[at].second);
            if (!value.is_nothing()) rank.words[at] = hash_of_value(value);
        }
        for (std::size_t at = 0; at < std::min(numbers.size(), rank.numbers.size()); ++at) {
            const Value& value = face.card->value(numbers[at].second);
            if (value.is_number())
                rank.numbers[at] = static_cast<float>(std::clamp(value.number(), -1e9, 1e9));
        }
    }
}

std::uint32_t FieldTraits::relation(table::FaceId one, table::FaceId other) const {
    const Rank &ours = ranks_[index(one)], &theirs = ranks_[index(other)];
    unsigned alike = 0;
    for (std::size_t at = 0; at < ours.words.size(); ++at) {
        alike = 2 * alike + (ours.words[at] != 0 && ours.words[at] == theirs.words[at] ? 1 : 0);
    }
    std::uint32_t bits = 0;
    for (std::size_t at = 0; at < ours.numbers.size(); ++at) {
        const float own = ours.numbers[at], rival = theirs.numbers[at];
        const unsigned order = (own <= rival ? 1 : 0) + (own >= rival ? 2 : 0);
        if (order != 0 || at == 0) bits |= 1U << (16 * at + 4 * alike + order);
    }
    return bits;
}

void FieldTraits::count(const Fields& fields) {
    for (const Field& field : fields) {
        Spread& spread = spreads_[field.name];
        if (field.value.is_list()) {
            for (const Value& item : field.value.list()) ++spread.values[hash_of_value(item)];
            continue;
        }
        ++spread.values[hash_of_value(field.value)];
        if (!field.value.is_number() || !std::isfinite(field.value.number())) continue;
        const double number = std::clamp(field.value.number(), -1e9, 1e9);
        ++spread.count;
        spread.sum += number;
        spread.squares += number * number;
    }
}

void FieldTraits::add_value(Traits& traits, const Field& field, const Value& value) const {
    const auto found = spreads_.find(field.name);
    if (found == spreads_.end() || value.is_nothing()) return;
    const Spread& spread = found->second;
    const Hash name = hash_of(field.name), which = hash_of_value(value);
    const auto alike = spread.values.find(which);
    // A value that one piece alone has says no more than its design does.
    const bool is_shared = alike != spread.values.end() && alike->second > 1;
    if (!field.value.is_number()) {
        if (is_shared) traits.push_back({blend(name, which)});
        return;
    }
    if (!std::isfinite(value.number())) return;
    const double mean = spread.sum / spread.count, square = spread.squares / spread.count;
    const double number = std::clamp(value.number(), -1e9, 1e9);
    // A blank beside other cards' numbers means none, so such a field keeps its zero.
    const bool is_on_all = spread.count * 10 >= static_cast<double>(faces_.size()) * 9;
    const double scale = std::sqrt(std::max(is_on_all ? square - mean * mean : square, 0.0));
    if (scale > 1e-6) {
        const double size = (number - (is_on_all ? mean : 0)) / scale;
        traits.push_back({name, static_cast<float>(std::clamp(size, -4.0, 4.0))});
    }
    if (is_shared && spread.values.size() <= most_values_named) {
        traits.push_back({blend(name, which), 0.5F, true});
    }
}

Traits FieldTraits::of_fields(const Fields& fields) const {
    Traits traits;
    for (const Field& field : fields) {
        if (field.value.is_list()) {
            for (const Value& item : field.value.list()) add_value(traits, field, item);
        } else {
            add_value(traits, field, field.value);
        }
    }
    traits.resize(std::min(traits.size(), most_traits));
    return traits;
}

std::span<const Trait> FieldTraits::of_face(table::FaceId face) {
    Traits& traits = faces_[index(face)];
    if (!traits.empty()) return traits;
    const table::CardFace& piece = catalogue_.faces[index(face)];
    const Card& card = *piece.card;
    const Hash deck = blend(4, hash_of(piece.deck->id));
    traits = of_fields(card.fields);
    traits.push_back({deck});
    traits.push_back({blend(deck, hash_of(design_id(card))), 1, true});
    if (design_id(card) != card.id) {
        traits.push_back({blend(deck, hash_of(card.id)), 0.7F, true});
    }
    return traits;
}

} // namespace playproof::bots
