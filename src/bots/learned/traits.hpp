#pragma once

#include "table/catalogue.hpp"
#include "table/hash.hpp"

#include <array>
#include <cmath>
#include <map>
#include <span>

namespace playproof::bots {

using table::Hash;

/// Something that can be said of a card, a space, a number or a text.
struct Trait {
    Hash name = 0;
    float weight = 1;
    bool is_particular = false; ///< it names one design, and so teaches nothing of others
};

using Traits = std::vector<Trait>;

/// Grows like a logarithm, so that no number swamps a network: 1 gives 0.5, and 100 about 3.3.
float squashed(double number);
/// Its size, and which value or band of values it is.
Traits traits_of_number(Hash name, double number);
/// The text itself, its wording without numbers, its first words and its first numbers.
Traits traits_of_text(std::string_view text);

/// What the fields of a game's pieces say of each. It needs no help from the designer.
class FieldTraits {
public:
    explicit FieldTraits(const table::Catalogue& catalogue);

    std::span<const Trait> of_face(table::FaceId face);
    Traits of_fields(const Fields& fields) const;
    /// How one card compares with another, as a bit for each of the commonest fields of numbers:
    /// lower, equal or higher, and whether they are alike in the commonest fields of words. That is
    /// what following suit and beating a card come down to.
    std::uint32_t relation(table::FaceId one, table::FaceId other) const;

private:
    /// One field, over all the pieces that have it.
    struct Spread {
        double count = 0, sum = 0, squares = 0;
        std::map<Hash, int> values;
    };

    /// A card's values in the fields that `relation` reads; 0 and NaN where it has none.
    struct Rank {
        std::array<Hash, 2> words{};
        std::array<float, 2> numbers{NAN, NAN};
    };

    void rank_faces();
    void count(const Fields& fields);
    void add_value(Traits& traits, const Field& field, const Value& value) const;

    const table::Catalogue& catalogue_;
    std::map<std::string, Spread, std::less<>> spreads_;
    std::vector<Rank> ranks_;   ///< by FaceId
    std::vector<Traits> faces_; ///< by FaceId; empty until it is asked for
};

} // namespace playproof::bots
