#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace playproof::table {

// Each counts from 0. Scripts and messages count seats from 1.
enum class Seat : std::uint8_t {};
enum class CardId : std::uint32_t {}; ///< one physical copy
enum class FaceId : std::uint32_t {}; ///< a design, shared by its copies
enum class ZoneId : std::uint32_t {};
enum class CounterId : std::uint32_t {}; ///< each seat's counter of one name has its own

template <typename Id>
requires std::is_enum_v<Id>
constexpr std::size_t index(Id id) { return static_cast<std::size_t>(id); }

/// `id<Seat>(0)` is the first seat.
template <typename Id, typename Number>
constexpr Id id(Number number) {
    return static_cast<Id>(number);
}

/// A set of seats.
class Seats {
public:
    constexpr Seats() = default;
    constexpr explicit Seats(Seat seat) : bits_(1U << index(seat)) {}
    static constexpr Seats everyone() { return ~Seats(); }
    static constexpr Seats first(int count) { return of_bits((std::uint64_t{1} << count) - 1); }

    constexpr bool has(Seat seat) const { return ((bits_ >> index(seat)) & 1U) != 0; }
    constexpr bool empty() const { return bits_ == 0; }
    /// Not for `everyone()`, which holds seats that are not in the game too.
    constexpr int count() const { return __builtin_popcount(bits_); }

    constexpr Seats operator~() const { return of_bits(~bits_); }
    constexpr Seats operator|(Seats other) const { return of_bits(bits_ | other.bits_); }
    constexpr Seats operator&(Seats other) const { return of_bits(bits_ & other.bits_); }
    constexpr Seats& operator|=(Seats other) { return *this = *this | other; }
    constexpr bool operator==(const Seats&) const = default;

private:
    static constexpr Seats of_bits(std::uint32_t bits) {
        Seats seats;
        seats.bits_ = bits;
        return seats;
    }

    std::uint32_t bits_ = 0;
};

} // namespace playproof::table
