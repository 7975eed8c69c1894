#include "spreadsheet/grid.hpp"
#include "spreadsheet/lists/tree.hpp"

#include <nlohmann/json.hpp>

#include <sstream>
#include <utility>

namespace playproof::spreadsheet {
namespace {

/// The library's events carry no places, so they are taken from how far it has read.
class JsonReader final : public nlohmann::json::json_sax_t {
public:
    JsonReader(const SourcePtr& source, ReadContext& context)
        : source_(source), stream_(source->text()), tree_(source, context) {}

    Datum read() {
        constexpr bool is_strict = true;
        constexpr bool ignores_comments = true;
        nlohmann::json::sax_parse(stream_, this, nlohmann::json::input_format_t::json, is_strict,
                                  ignores_comments);
        return std::move(tree_.take().children.front());
    }

    bool null() override { return add({}); }
    bool boolean(bool flag) override { return add(flag); }
    bool number_integer(std::int64_t whole) override { return add(whole); }
    bool number_unsigned(std::uint64_t whole) override {
        return std::in_range<std::int64_t>(whole) ? add(whole) : add(std::to_string(whole));
    }
    bool number_float(double number, const std::string& /*typed*/) override { return add(number); }
    bool string(std::string& text) override { return add(std::move(text)); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Value::Map{}); }
    bool start_array(std::size_t /*size*/) override { return open(Value::List{}); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(std::string& text) override {
        pass_token();
        key_ = std::move(text);
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        const std::string& text = source_->text();
        if (position > text.size()) {
            throw Failure(Code::syntax, "the JSON ends too early",
                          {source_, source_->line_at(text.find_last_not_of(" \t\n"))},
                          "close each \", { and [; the file may be cut short");
        }
        move_to(std::max<std::size_t>(position, 1) - 1);
        constexpr int number_overflow = 406;
        const bool overflows = error.id == number_overflow;
        throw Failure(Code::syntax,
                      overflows ? "this number is too large" : "this is not valid JSON",
                      {source_, line_, column_},
                      overflows ? "put it in quotes"
                                : "put keys and text in straight double quotes, and a comma "
                                  "between items but none after the last");
    }

private:
    void move_to(std::size_t offset) {
        for (const std::string& text = source_->text(); at_ < offset && at_ < text.size(); ++at_) {
            if (text[at_] == '\n') {
                ++line_;
                column_ = 1;
            } else {
                column_ += character_count({&text[at_], 1});
            }
        }
    }

    std::size_t bytes_read() const {
        const std::streamoff read = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        return static_cast<std::size_t>(read);
    }

    void pass_token() {
        move_to(source_->text().find_first_not_of(" \t\n,:", token_end_));
        token_end_ = bytes_read();
    }

    Datum next(Value value) {
        pass_token();
        return {std::move(value), std::exchange(key_, {}), {}, line_, column_};
    }

    bool add(Value value) {
        tree_.add(next(std::move(value)));
        return true;
    }

    bool open(Value empty) {
        tree_.open(next(std::move(empty)));
        return true;
    }

    bool close() {
        token_end_ = bytes_read();
        tree_.close();
        return true;
    }

    SourcePtr source_;
    std::istringstream stream_;
    TreeBuilder tree_;
    std::string key_;
    std::size_t at_ = 0, token_end_ = 0;
    int line_ = 1, column_ = 1; ///< of `at_`
};

} // namespace

Datum read_json_tree(const SourcePtr& source, ReadContext& context) {
    return JsonReader(source, context).read();
}

} // namespace playproof::spreadsheet
