#include "table_promises.hpp"

/// Any text, as each kind of list.
void playproof::fuzz(std::string_view input) {
    for (const char* name : {"cards.json", "cards.yaml", "cards.toml", "cards.md"})
        read_and_check(name, input);
}
