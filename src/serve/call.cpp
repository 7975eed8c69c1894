#include "serve/call.hpp"

#include "base/diagnostic.hpp"
#include "base/embedded.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace playproof {
EmbeddedFolder page_files();
}

namespace playproof::serve {
namespace {

Value read_body(const std::string& body) {
    try {
        if (Value keys = parse_json(body); keys.is_map()) return keys;
    } catch (const Failure& failure) {
        throw Failure(Code::syntax, failure.what(), {}, "send a JSON object");
    }
    throw Damaged("the body must be a JSON object");
}

int status_of(Code code) {
    static const std::map<Code, int> statuses{{Code::forbidden, 403},  {Code::not_found, 404},
                                              {Code::stale_move, 409}, {Code::stale_edit, 409},
                                              {Code::not_ready, 409},  {Code::cannot_write, 500}};
    return statuses.contains(code) ? statuses.at(code) : 400;
}

} // namespace

Parameters::Parameters(const Call& call, std::string subject)
    : call_(call), subject_(std::move(subject)) {
    if (call.method == "POST") keys_ = read_body(call.body);
    for (const auto& [key, text] : call.query) keys_.set(key, text);
}

std::int64_t Parameters::whole(std::string_view key, std::int64_t min, std::int64_t max,
                               std::optional<std::int64_t> otherwise) const {
    if (!has(key) && otherwise) return *otherwise;
    // In a query, a number is text.
    const auto typed = parse_whole(text(key));
    return Stored(typed ? Value(*typed) : keys_[key], std::string(key)).whole(min, max);
}

Reply json_reply(const Value& value, int status) {
    return {status, "application/json; charset=utf-8", to_json(value, JsonStyle::compact)};
}

Reply error_reply(int status, Code code, std::string_view message, std::string_view hint) {
    const Value error = Value::Map{{"code", name_of(code)}, {"message", message}, {"hint", hint}};
    return json_reply(Value::Map{{"error", error}}, status);
}

std::optional<Reply> page_file(const std::string& name) {
    static const std::map<std::string, std::string> types{{".html", "text/html"},
                                                          {".css", "text/css"},
                                                          {".js", "text/javascript"},
                                                          {".svg", "image/svg+xml"}};
    const EmbeddedFile* file = find_embedded(page_files(), name);
    const auto type = types.find(fs::path(name).extension().string());
    if (!file || type == types.end()) return std::nullopt;
    return Reply{200, type->second + "; charset=utf-8", std::string(file->bytes)};
}

Reply reply_or_error(const std::function<Reply()>& work) {
    try {
        return work();
    } catch (const Failure& failure) {
        const Diagnostic& why = failure.diagnostic();
        return error_reply(status_of(why.code), why.code, why.message, why.hint);
    } catch (const Damaged& fault) {
        return error_reply(400, Code::bad_request, fault.what(), "");
    } catch (const std::exception& error) {
        return error_reply(500, Code::internal, error.what(), "this is a fault in Playproof");
    }
}

std::optional<std::string> match_path(std::string_view pattern, std::string_view path) {
    const auto star = pattern.find('*');
    if (star == std::string_view::npos)
        return path == pattern ? std::optional<std::string>("") : std::nullopt;
    if (path.size() < pattern.size() || !path.starts_with(pattern.substr(0, star)) ||
        !path.ends_with(pattern.substr(star + 1))) {
        return std::nullopt;
    }
    const std::string subject(path.substr(star, path.size() - pattern.size() + 1));
    return subject.find('/') == std::string::npos ? std::optional(subject) : std::nullopt;
}

} // namespace playproof::serve
