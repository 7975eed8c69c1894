#include "base/fingerprint.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"
#include "support/support.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

using namespace playproof;

TEST_CASE("the generator is SplitMix64, on which every saved replay depends") {
    Random random(0);
    CHECK(random.next() == 0xE220A8397B1DCDAF);
    CHECK(random.next() == 0x6E789E6AA1B965F4);
}

TEST_CASE("the first roll of many derived streams is fair") {
    std::array<int, 6> faces{};
    for (std::uint64_t stream = 0; stream < 60'000; ++stream) {
        ++faces.at(Random(Random::derive(1, stream)).below(6));
    }
    for (const int times : faces) CHECK(std::abs(times - 10'000) < 4 * 92);
}

TEST_CASE("a fingerprint knows where its parts end") {
    CHECK(Fingerprint().hex() == "cbf29ce484222325");
    CHECK(Fingerprint().add("ab").add("c").hex() != Fingerprint().add("a").add("bc").hex());
}

TEST_CASE("parallel work visits each index once, and fails as one thread would") {
    for (const int jobs : {1, 4}) {
        std::vector<int> visits(1000);
        parallel_for(visits.size(), jobs, [&](std::size_t index, int) { ++visits[index]; });
        CHECK(std::ranges::count(visits, 1) == 1000);
        const auto fail_late = [](std::size_t index, int) {
            if (index >= 500) throw std::runtime_error(std::to_string(index));
        };
        CHECK_THROWS_WITH(parallel_for(1000, jobs, fail_late), "500");
    }
}
