#pragma once

#include "base/code.hpp"
#include "base/stored.hpp"

#include <chrono>
#include <functional>
#include <map>

// A request and its reply, as the routes see them.

namespace playproof::serve {

/// Whether the caller has hung up, so that nobody waits for the reply.
using HasGone = std::function<bool()>;

struct Call {
    std::string method;
    std::string path;
    std::map<std::string, std::string> query;
    std::string body;
    std::string from; ///< the caller's address
    HasGone has_gone = [] { return false; };
};

struct Reply {
    int status = 200;
    std::string type;
    std::string body;
    bool never_changes = false;
    /// A report that carries its own style and pictures, and that the page shows in a frame.
    bool is_report = false;
    std::string location; ///< of a redirection
};

constexpr std::int64_t any_whole = Stored::largest;

/// A call's query and JSON body as one set of keys, of which a wrong one throws Damaged.
class Parameters {
public:
    Parameters(const Call& call, std::string subject);

    const Call& call() const { return call_; }
    /// What the route's `*` stands for.
    const std::string& subject() const { return subject_; }
    bool has(std::string_view key) const { return !keys_[key].is_nothing(); }
    std::string text(std::string_view key) const { return keys_[key].to_text(); }
    std::int64_t whole(std::string_view key, std::int64_t min, std::int64_t max,
                       std::optional<std::int64_t> otherwise = std::nullopt) const;
    std::vector<std::string> texts(std::string_view key) const { return (*this)[key].texts(); }
    Stored operator[](std::string_view key) const { return Stored(keys_)[key]; }

private:
    const Call& call_;
    std::string subject_;
    Value keys_ = Value::Map{};
};

Reply json_reply(const Value& value, int status = 200);
Reply error_reply(int status, Code code, std::string_view message, std::string_view hint);
/// One of the page's own files, which are compiled in.
std::optional<Reply> page_file(const std::string& name);
/// Never throws: whatever goes wrong in `work` is an error reply.
Reply reply_or_error(const std::function<Reply()>& work);

/// What the pattern's `*` stands for, if the path fits it.
std::optional<std::string> match_path(std::string_view pattern, std::string_view path);

/// An address that answers in JSON about a `Subject`.
template <typename Subject>
struct Route {
    std::string_view method;
    std::string_view pattern;
    Value (*handle)(Subject&, const Parameters&);
};

/// Nothing if no route has the call's path.
template <typename Routes, typename Subject>
std::optional<Reply> follow_routes(const Routes& routes, Subject& subject, const Call& call) {
    std::string taken;
    for (const Route<Subject>& route : routes) {
        const auto named = match_path(route.pattern, call.path);
        if (!named) continue;
        if (route.method == call.method) return json_reply(route.handle(subject, {call, *named}));
        taken = route.method;
    }
    if (taken.empty()) return std::nullopt;
    return error_reply(405, Code::bad_request, "this route takes " + taken, "");
}

/// Waits up to 20 seconds for `has_news`, but no longer than the caller does.
template <typename Signal, typename Lock, typename Test>
void wait_for_news(Signal& signal, Lock& lock, const HasGone& has_gone, const Test& has_news) {
    constexpr int looks = 80;
    for (int look = 0; look < looks; ++look) {
        if (signal.wait_for(lock, std::chrono::milliseconds(250), has_news) || has_gone()) return;
    }
}

} // namespace playproof::serve
