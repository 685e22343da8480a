// The functions that are generated from description/state.toml and objects.toml.
#pragma once

#include "core/float_mode.h"
#include "gl/context.h"

namespace helio::gl {

/// Empty for a name that no [get] table has.
Value describedState(GlContext& gl, GLenum name);

template <void (*kApply)(GlContext&)>
void inFloatMode(GlContext& gl) {
  const FloatMode mode;
  kApply(gl);
}

struct Capability {
  bool* flag = nullptr;  ///< Null for an unknown name.
  void (*changed)(GlContext&) = nullptr;

  void set(GlContext& gl, bool on) const {
    if (*flag == on) return;
    *flag = on;
    if (changed) changed(gl);
  }
};

Capability findCapability(GlContext& gl, GLenum name, int unit);
Capability findClientCapability(GlContext& gl, GLenum name, int unit);

struct CapabilityName {
  GLenum name;
  int units;
};
std::span<const CapabilityName> allCapabilities();

/// The actions that restore the groups in `mask` to what they are now.
std::vector<Action> saveGroups(GlContext& gl, GLbitfield mask);
std::vector<Action> saveClientGroups(GlContext& gl, GLbitfield mask);

}  // namespace helio::gl
