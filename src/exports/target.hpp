#pragma once

#include "base/value.hpp"
#include "exports/products.hpp"

namespace playproof::exports {

struct ExportRun;

/// What the flags ask for.
struct ExportOptions {
    std::optional<double> dpi;
    std::optional<Length> bleed;
    std::optional<Length> corners; ///< their radius
    std::optional<fs::path> profile;
    std::string base_url;
    Value::Map settings; ///< overrides `[print]`
};

/// A flag that some targets take.
struct ExportFlag {
    std::string name, placeholder, help;
    /// Throws a Failure for a value that does not suit.
    void (*read)(const std::string& typed, ExportOptions& options) = nullptr;

    /// The names of the targets that take it.
    std::vector<std::string> targets() const;
};

const std::vector<ExportFlag>& export_flags();

/// What a target makes of a die. None takes its net.
enum class DiceAs : std::uint8_t { nothing, stickers, whole };

struct ExportTarget {
    std::string_view name;
    std::string_view about; ///< what it gives, for the summary and the manual
    void (*write)(ExportRun& run) = nullptr;
    std::vector<std::string> flags; ///< those of `export_flags` that it takes
    /// False for one that makes only cards, and no tokens or boards.
    bool takes_tiles = true;
    DiceAs dice = DiceAs::stickers;
    bool needs_backs = false; ///< it prints both sides of every card
    /// Empty if it takes any size.
    std::span<const Product> products;
    Length bleed = face::full_bleed; ///< what preflight demands
    Length safe = face::safe_margin;
    std::string_view next_step;
};

const std::vector<ExportTarget>& export_targets();

#define EXPORT_TARGET(name) ExportTarget name##_target();
#include "exports/targets.inc"
#undef EXPORT_TARGET

} // namespace playproof::exports
