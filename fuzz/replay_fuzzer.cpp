#include "base/diagnostic.hpp"
#include "base/json.hpp"
#include "fuzzer.hpp"
#include "playtest/replay.hpp"

#include <sys/mman.h>
#include <unistd.h>

namespace playproof {
namespace {

playtest::Replay read_from_memory(std::string_view bytes) {
    static const int file = memfd_create("replay", 0);
    expect(ftruncate(file, 0) == 0 &&
               pwrite(file, bytes.data(), bytes.size(), 0) == std::ssize(bytes),
           "the input is written");
    return playtest::read_replay("/proc/self/fd/" + std::to_string(file));
}

} // namespace

void fuzz(std::string_view input) {
    std::string saved;
    try {
        saved = to_json(to_value(read_from_memory(input)));
    } catch (const Failure&) {
        return;
    }
    expect(to_json(to_value(read_from_memory(saved))) == saved, "a replay reads back");
}

} // namespace playproof
