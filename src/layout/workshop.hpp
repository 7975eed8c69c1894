#pragma once

#include "layout/library.hpp"

namespace playproof::script {
class Expressions;
}

namespace playproof::typeset {
class Fonts;
}

namespace playproof::layout {

/// One thread's tools, each made when first needed.
class Workshop {
public:
    explicit Workshop(std::shared_ptr<Library> library);
    ~Workshop();

    Library& library() const { return *library_; }
    const std::shared_ptr<Library>& shared_library() const { return library_; }
    Fonts& fonts();
    /// With the layouts' own functions.
    script::Expressions& lua();

    /// Whether an expression's name is a function or a Lua library, rather than data.
    static bool is_function(std::string_view name);

private:
    std::shared_ptr<Library> library_;
    std::unique_ptr<Fonts> fonts_;
    std::unique_ptr<script::Expressions> lua_;
};

} // namespace playproof::layout
