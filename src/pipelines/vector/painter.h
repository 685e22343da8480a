// Replays what is visible of a canvas to Cairo, in the terms that a format has.
#pragma once

#include "drawing.h"
#include "figure.h"

namespace helio::vector {

Tally paintFigure(cairo_t* cairo, const Canvas& canvas, const Frame& frame, Cmap cmap,
                  Format format);

}  // namespace helio::vector
