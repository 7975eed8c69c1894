#pragma once

#include "serve/call.hpp"

// The designer's routes, which only loopback reaches. Those of guests are in sharing/.

namespace playproof::serve {

class LiveGame;

/// Never throws: whatever goes wrong is an error reply.
Reply answer(LiveGame& game, const Call& call);

// Each gives nothing for a call that is not its own.

/// Cards, sheets, the audit, findings and editing.
std::optional<Reply> answer_about_design(LiveGame& game, const Call& call);
/// Games in play, replays and playtests.
std::optional<Reply> answer_about_play(LiveGame& game, const Call& call);

} // namespace playproof::serve
