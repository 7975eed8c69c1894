#pragma once

#include "base/owned.hpp"

#include <glib-object.h>

#include <string>

namespace playproof::face {

template <typename Handle>
using Object = Owned<Handle, g_object_unref>;
using GlibText = Owned<char, g_free>;

/// Receives a GLib call's error.
class GlibError {
public:
    GlibError() = default;
    GlibError(const GlibError&) = delete;
    GlibError& operator=(const GlibError&) = delete;
    ~GlibError() { g_clear_error(&error_); }

    GError** out() { return &error_; }
    std::string message() const { return error_ ? g_strchomp(error_->message) : "no reason given"; }

private:
    GError* error_ = nullptr;
};

} // namespace playproof::face
