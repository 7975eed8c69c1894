#include "support/support.hpp"

namespace playproof::test {

fs::path repository() { return PLAYPROOF_REPOSITORY; }

fs::path program() { return fs::path(PLAYPROOF_BUILD) / "playproof"; }

} // namespace playproof::test
