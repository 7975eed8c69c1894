#include "face/pdf/operators.hpp"

#include "base/text.hpp"

namespace playproof::face {
namespace {

class OperatorCollector : public PdfObject::TokenFilter {
public:
    void handleToken(const QPDFTokenizer::Token& token) override {
        using Kind = Operators::Operand::Kind;
        const auto type = token.getType();
        if (type == QPDFTokenizer::tt_comment) return;
        found.text += token.getRawValue();
        const std::string& value = token.getValue();
        if (type == QPDFTokenizer::tt_integer || type == QPDFTokenizer::tt_real) {
            const std::string_view plain = std::string_view(value).substr(value.starts_with('+'));
            found.operands.push_back({.number = parse_number(plain).value_or(0)});
        } else if (type == QPDFTokenizer::tt_name || type == QPDFTokenizer::tt_string ||
                   type == QPDFTokenizer::tt_inline_image) {
            found.operands.push_back({type == QPDFTokenizer::tt_name ? Kind::name : Kind::string,
                                      size_of(found.values), size_of(value)});
            found.values += value;
        } else if (type == QPDFTokenizer::tt_word && value != "BI" && value != "ID") {
            found.all.push_back({code_of(value), begin_, size_of(found.text), first_,
                                 size_of(found.operands) - first_});
            begin_ = size_of(found.text);
            first_ = size_of(found.operands);
        }
    }

    Operators found;

private:
    template <typename Items>
    static std::uint32_t size_of(const Items& items) {
        return static_cast<std::uint32_t>(items.size());
    }

    std::uint32_t begin_ = 0, first_ = 0;
};

} // namespace

Operators read_operators(PdfObject owner) {
    OperatorCollector collector;
    if (owner.isStream()) {
        owner.filterAsContents(&collector);
    } else if (!owner.getKey("/Contents").isNull()) {
        owner.filterPageContents(&collector, nullptr);
    }
    return std::move(collector.found);
}

} // namespace playproof::face
