#include "layout/compose/face_budget.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace playproof::layout {
namespace {

struct FaceLimit {
    std::int64_t most;
    const char* problem;
    const char* hint;
};

/// In the order of `FaceBudget::Use`.
constexpr std::array<FaceLimit, 7> face_limits{
    {{20'000, "this face draws more than {} elements",
      "repeat less, or draw the pattern in an SVG"},
     {10'000, "the tables of this face have more than {} cells", "use fewer rows or cells"},
     {200'000, "this face has more than {} bytes of text", "repeat less, or shorten the text"},
     {4'000'000, "the names in [define] come to more than {} bytes for this face",
      "look for names that each use the one before several times"},
     {100, "the names in [define] use one another more than {} deep", "work it out in fewer steps"},
     {100'000'000, "the expressions, paths and QR codes of this face take more than {} steps",
      "repeat less, or work a value out once in [define]"},
     {5'000,
      "the masks, blurs, shadows and blends of this face cover more than {} square centimetres",
      "put the effect on the group, and not on each thing that it repeats"}}};

} // namespace

bool FaceBudget::spend(Use use, std::int64_t amount, const Place& place) {
    const auto index = static_cast<std::size_t>(use);
    const FaceLimit& limit = face_limits[index];
    spent_[index] += amount;
    if (is_passed_ || spent_[index] <= limit.most) return !is_passed_;
    findings_.error(Code::too_large,
                    fmt::format(fmt::runtime(limit.problem), thousands(limit.most)), place,
                    limit.hint);
    is_passed_ = true;
    return false;
}

} // namespace playproof::layout
