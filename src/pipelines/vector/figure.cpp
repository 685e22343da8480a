#include "figure.h"

#include <cairo-pdf.h>
#include <cairo-ps.h>
#include <cairo-svg.h>
#include <helio/module.h>

#include <cerrno>

#include "painter.h"

namespace helio::vector {
namespace {

cairo_status_t writeBytes(void* file, const unsigned char* bytes, unsigned count) {
  return std::fwrite(bytes, 1, count, static_cast<std::FILE*>(file)) == count
             ? CAIRO_STATUS_SUCCESS
             : CAIRO_STATUS_WRITE_ERROR;
}

/// A pixel is a point, or in SVG a CSS pixel.
CairoSurface createSurface(Format format, const Rect& page, std::FILE* file) {
  const auto create = format == Format::Svg   ? cairo_svg_surface_create_for_stream
                      : format == Format::Pdf ? cairo_pdf_surface_create_for_stream
                                              : cairo_ps_surface_create_for_stream;
  CairoSurface surface(create(writeBytes, file, page.width(), page.height()));
  if (format == Format::Svg) cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PX);
  if (format == Format::Eps) cairo_ps_surface_set_eps(surface.get(), 1);
  return surface;
}

}  // namespace

Format formatOf(std::string_view file) {
  std::string extension(file.substr(std::min(file.rfind('.'), file.size())));
  for (char& letter : extension) letter = static_cast<char>(std::tolower(letter & 0xFF));
  if (extension == ".svg") return Format::Svg;
  if (extension == ".pdf") return Format::Pdf;
  if (extension == ".eps") return Format::Eps;
  throw PipelineError("cannot write a figure to \"" + std::string(file) +
                      "\": the name must end in .svg, .pdf or .eps");
}

std::optional<Tally> writeFigure(const Canvas& canvas, const Frame& frame, Cmap cmap, Format format,
                                 std::FILE* file) {
  frame.color.image->beginRead();
  const CairoSurface surface = createSurface(format, frame.area, file);
  const CairoContext cairo(cairo_create(surface.get()));
  if (!frame.topRowFirst) cairo_scale(cairo.get(), 1, -1);
  cairo_translate(cairo.get(), -frame.area.x0, frame.topRowFirst ? -frame.area.y0 : -frame.area.y1);
  const Tally tally = paintFigure(cairo.get(), canvas, frame, cmap, format);
  cairo_surface_finish(surface.get());
  for (const cairo_status_t status :
       {cairo_status(cairo.get()), cairo_surface_status(surface.get())}) {
    if (status == CAIRO_STATUS_SUCCESS) continue;
    if (status != CAIRO_STATUS_WRITE_ERROR)
      errno = status == CAIRO_STATUS_NO_MEMORY ? ENOMEM : EINVAL;
    return {};
  }
  return tally;
}

}  // namespace helio::vector
