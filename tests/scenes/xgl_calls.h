// What the parts of the XGL scene share.
#pragma once

#include <xgl/xgl.h>

#include "scenes/transcript.h"

namespace helio::test {

template <class... Pairs>
void setXgl(Xgl_object object, Pairs... pairs) {
  xgl_object_set(object, pairs..., 0);
}

template <class T>
T getXgl(Xgl_object object, Xgl_attribute attribute) {
  T value{};
  xgl_object_get(object, attribute, &value);
  return value;
}

/// The step of a hostile scene that reaches XGL's rarer operators and objects.
void callXglWildly(Choices& in, Xgl_sys_state sys, Xgl_ctx ctx, Transcript& transcript);

}  // namespace helio::test
