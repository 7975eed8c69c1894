#pragma once

#include "layout/compose/cache.hpp"

namespace playproof::script {
class Expressions;
}

namespace playproof::typeset {
class Fonts;
}

namespace playproof::layout {

/// One thread's tools, each made when first needed.
class ThreadTools {
public:
    explicit ThreadTools(std::shared_ptr<LayoutCache> cache);
    ~ThreadTools();

    LayoutCache& cache() const { return *cache_; }
    const std::shared_ptr<LayoutCache>& shared_cache() const { return cache_; }
    Fonts& fonts();
    /// With the layouts' own functions.
    script::Expressions& lua();

    /// Whether an expression's name is a function or a Lua library, rather than data.
    static bool is_function(std::string_view name);

private:
    std::shared_ptr<LayoutCache> cache_;
    std::unique_ptr<Fonts> fonts_;
    std::unique_ptr<script::Expressions> lua_;
};

} // namespace playproof::layout
