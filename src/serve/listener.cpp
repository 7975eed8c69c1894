#include "serve/listener.hpp"

#include "base/platform.hpp"
#include "base/sockets.hpp"
#include "base/text.hpp"

#include <fmt/core.h>
#include <httplib.h>

namespace playproof::serve {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t largest_body = 16 * 1024;
constexpr std::size_t largest_request = 48 * 1024;
constexpr auto time_to_ask = 5s, time_to_take_reply = 60s;
constexpr std::size_t most_connections = 400;
/// Except from loopback, where all of a tunnel's callers come from.
constexpr std::size_t most_connections_from_one_address = 48;

/// The library's own stream would read headers of any size, for any length of time.
class BoundedStream : public httplib::Stream {
public:
    BoundedStream(const platform::Connection& connection, const std::atomic<bool>& stopping)
        : connection_(connection), stopping_(stopping) {}

    bool is_readable() const override { return true; }
    bool is_writable() const override { return true; }
    void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    socket_t socket() const override { return connection_.socket(); }

    ssize_t read(char* room, std::size_t size) override {
        while (unread_.empty()) {
            if (received_ >= largest_request || stopping_ || now() > opened_ + time_to_ask)
                return -1;
            const auto count = connection_.receive(buffer_, 100ms);
            if (count == 0U) return 0;
            unread_ = {buffer_.data(), count.value_or(0)};
            received_ += unread_.size();
        }
        const std::size_t count = unread_.copy(room, size);
        unread_.remove_prefix(count);
        return static_cast<ssize_t>(count);
    }

    ssize_t write(const char* bytes, std::size_t size) override {
        if (!replying_since_) replying_since_ = now();
        for (std::string_view rest(bytes, size); !rest.empty();) {
            const auto count = connection_.send(rest, 100ms);
            if (count == 0U || (!count && stopping_)) return -1;
            if (now() > *replying_since_ + time_to_take_reply) return -1;
            rest.remove_prefix(count.value_or(0));
        }
        return static_cast<ssize_t>(size);
    }

    /// Closing with bytes unread would reset the connection, and could lose a refusal on its way.
    void finish() {
        connection_.end_sending();
        for (int piece = 0; piece < 32 && connection_.receive(buffer_, 0ms) > 0U; ++piece) {}
    }

private:
    using Moment = std::chrono::steady_clock::time_point;
    static Moment now() { return std::chrono::steady_clock::now(); }

    const platform::Connection& connection_;
    const std::atomic<bool>& stopping_;
    Moment opened_ = now();
    std::optional<Moment> replying_since_;
    std::array<char, 4096> buffer_{};
    std::string_view unread_;
    std::size_t received_ = 0;
};

/// Leaves each new connection to the listening thread, which decides whether to take it.
class NoQueue : public httplib::TaskQueue {
public:
    /// Later versions of the library ask whether the task was taken.
    using Answer = decltype(std::declval<TaskQueue>().enqueue({}));

    Answer enqueue(std::function<void()> task) override {
        task();
        return static_cast<Answer>(true);
    }
    void shutdown() override {}
};

/// The library does not tell a handler which connection it answers.
thread_local const platform::Connection* answered_connection = nullptr;

void send(Reply reply, httplib::Response& response) {
    response.status = reply.status;
    response.set_header("Cache-Control",
                        reply.never_changes ? "private, max-age=86400, immutable" : "no-store");
    if (reply.status == 429) response.set_header("Retry-After", "1");
    if (!reply.location.empty()) response.set_header("Location", reply.location);
    if (reply.is_report) {
        response.headers.erase("Content-Security-Policy");
        response.set_header("Content-Security-Policy",
                            "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
                            "base-uri 'none'; frame-ancestors 'self'");
    }
    // Through a provider the library does not compress, which takes longer than sending.
    const std::size_t size = reply.body.size();
    response.set_content_provider(
        size, reply.type,
        [body = std::move(reply.body)](std::size_t offset, std::size_t length,
                                       httplib::DataSink& sink) {
            return offset <= body.size() &&
                   sink.write(body.data() + offset, std::min(length, body.size() - offset));
        });
}

std::optional<Reply> refusal_of_form(const httplib::Request& request) {
    if (request.method != "GET" && request.method != "POST") {
        return error_reply(405, Code::bad_request, "only GET and POST are served", "");
    }
    const auto length = parse_whole(request.get_header_value("Content-Length"));
    const bool unmeasured = request.has_header("Transfer-Encoding") ||
                            request.has_header("Content-Encoding") || length.value_or(-1) < 0;
    if (request.method == "POST" && unmeasured) {
        return error_reply(411, Code::bad_request, "a body must be plain, with a Content-Length",
                           "");
    }
    if (length > largest_body) {
        return error_reply(413, Code::too_large, "the request is too large",
                           fmt::format("send at most {} bytes", thousands(largest_body)));
    }
    return std::nullopt;
}

httplib::Server::HandlerResponse explain_error(const httplib::Request& /*request*/,
                                               httplib::Response& response) {
    if (response.has_header("Content-Type")) return httplib::Server::HandlerResponse::Unhandled;
    const Reply reply =
        error_reply(response.status, Code::bad_request, "the request is malformed or too long", "");
    response.set_content(reply.body, reply.type);
    return httplib::Server::HandlerResponse::Handled;
}

} // namespace

class Listener::Server : public httplib::Server {
public:
    Server() {
        new_task_queue = [] { return new NoQueue; };
        // The library's default shares a port with any other server on it, instead of failing.
        set_socket_options(platform::reuse_address).set_tcp_nodelay(true);
        set_default_headers({{"Content-Security-Policy",
                              "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"},
                             {"Cross-Origin-Resource-Policy", "same-origin"},
                             {"Referrer-Policy", "same-origin"},
                             {"X-Content-Type-Options", "nosniff"}});
        set_error_handler(HandlerWithResponse(explain_error));
    }

    ~Server() override {
        stopping_ = true;
        if (acceptor_.joinable()) {
            // Stopping does nothing until the library has begun to listen.
            while (!is_running() && !has_ended_) std::this_thread::yield();
            stop();
            acceptor_.join();
        }
        std::unique_lock lock(lock_);
        one_ended_.wait(lock, [&] { return callers_.empty(); });
    }

    void start(Listener::Handlers handlers) {
        handlers_ = std::move(handlers);
        set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& out) {
            auto refusal = refusal_of(request);
            if (refusal) send(std::move(*refusal), out);
            return refusal ? HandlerResponse::Handled : HandlerResponse::Unhandled;
        });
        const Handler handle = [this](const httplib::Request& request, httplib::Response& out) {
            send(handlers_.answer(call_of(request)), out);
        };
        Get(".*", handle).Post(".*", handle);
        // The library's is 5, and a caller beyond that would be kept waiting for a second.
        platform::lengthen_backlog(svr_sock_);
        acceptor_ = std::thread([this] {
            listen_after_bind();
            has_ended_ = true;
        });
    }

private:
    std::optional<Reply> refusal_of(const httplib::Request& request) const {
        const HeaderLookup header = [&](const std::string& name) {
            return request.has_header(name) ? std::optional(request.get_header_value(name))
                                            : std::nullopt;
        };
        auto refusal = handlers_.refusal ? handlers_.refusal(header) : std::nullopt;
        return refusal ? refusal : refusal_of_form(request);
    }

    Call call_of(const httplib::Request& request) const {
        return {request.method,
                request.path,
                {request.params.begin(), request.params.end()},
                request.body,
                answered_connection->peer(),
                [this, on = answered_connection] { return stopping_ || on->peer_has_gone(); }};
    }

    bool process_and_close_socket(socket_t socket) override {
        auto connection = std::make_unique<platform::Connection>(socket);
        const std::string peer = connection->peer();
        const std::scoped_lock lock(lock_);
        if (callers_.size() >= most_connections ||
            (!is_loopback(peer) && callers_.count(peer) >= most_connections_from_one_address)) {
            return false;
        }
        const auto caller = callers_.insert(peer);
        try {
            std::thread([this, caller, own = std::move(connection)]() mutable {
                converse(*own);
                own.reset();
                const std::scoped_lock ending(lock_);
                callers_.erase(caller);
                one_ended_.notify_all();
            }).detach();
        } catch (const std::system_error&) {
            callers_.erase(caller);
        }
        return true;
    }

    /// One request only, so that the body of a refused one is never read as the next.
    void converse(const platform::Connection& connection) {
        answered_connection = &connection;
        BoundedStream stream(connection, stopping_);
        answer_one_request(stream);
        stream.finish();
    }

    /// A template, since later versions of the library take the two ends' addresses as well.
    template <typename Stream>
    void answer_one_request(Stream& stream) {
        bool closed = false;
        // Many ranges in one request would multiply the reply.
        const auto prepare = [](httplib::Request& request) { request.ranges.clear(); };
        if constexpr (requires { process_request(stream, true, closed, prepare); }) {
            process_request(stream, true, closed, prepare);
        } else {
            process_request(stream, "", 0, "", 0, true, closed, prepare);
        }
    }

    Listener::Handlers handlers_;
    std::atomic<bool> stopping_ = false, has_ended_ = false;
    std::mutex lock_;
    std::condition_variable one_ended_;
    std::multiset<std::string> callers_; ///< the address of each open connection
    std::thread acceptor_;
};

Listener::Listener() : server_(std::make_unique<Server>()) {}
Listener::~Listener() = default;

std::optional<int> Listener::bind(const std::string& address, int port) {
    if (port == 0)
        port = server_->bind_to_any_port(address);
    else if (!server_->bind_to_port(address, port))
        port = 0;
    return port > 0 ? std::optional(port) : std::nullopt;
}

void Listener::start(Handlers handlers) { server_->start(std::move(handlers)); }

bool is_loopback(std::string_view address) {
    return address.starts_with("127.") || address.starts_with("::ffff:127.") || address == "::1";
}

} // namespace playproof::serve
