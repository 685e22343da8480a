// Stroke text and annotation text.
#include "core/text_layout.h"
#include "xgl/draw/submit.h"

namespace helio::xgl {
namespace {

constexpr size_t kMaxTextLength = 1 << 16;

/// A string, decoded. The core lays out one font at a time, so text that mixes fonts gets a font
/// of its own, with a code for each glyph that it uses.
class Lettering {
 public:
  Lettering(const void* given, int encoding) {
    const auto& bytes = required(static_cast<const char*>(given), "str");
    if ((encoding & XGL_MULTI_STR) != 0) {
      readPieces(loadAt<Xgl_mono_text_list>(given));
    } else if (const std::string_view text = stringAt(&bytes); (encoding & XGL_CHAR_ISO) != 0) {
      codes_ = text;
    } else {
      readMultibyte(text);
    }
  }

  std::string_view codes() const { return codes_; }

  Ref<StrokeFont> font(const ContextSettings& settings) const {
    if (glyphs_.empty()) return settings.fonts[0] ? settings.fonts[0]->core() : nullptr;
    Glyphs mixed;
    for (const auto& [given, slot, code] : glyphs_) {
      const XglFont* source = (given                  ? given
                               : settings.fonts[slot] ? settings.fonts[slot]
                                                      : settings.fonts[0])
                                  .get();
      if (source == nullptr) return nullptr;
      const Glyphs& glyphs = source->core()->get();
      mixed.byCode.push_back(glyphs.byCode[code]);
      mixed.top = std::max(mixed.top, glyphs.top);
      mixed.bottom = std::min(mixed.bottom, glyphs.bottom);
    }
    return std::make_shared<StrokeFont>(std::move(mixed));
  }

 private:
  struct GlyphSource {
    Ref<XglFont> font;  ///< If null, the one in `slot`.
    int slot;
    uint8_t code;
    bool operator==(const GlyphSource&) const = default;
  };

  static std::string_view stringAt(const char* text) {
    return {text,
            countOf(strnlen(text, kMaxTextLength + 1), "the length of str", 0, kMaxTextLength)};
  }

  void add(const GlyphSource& glyph) {
    const size_t code = std::ranges::find(glyphs_, glyph) - glyphs_.begin();
    countOf(code + 1, "the number of different characters in str", 0, 256);
    countOf(codes_.size() + 1, "the length of str", 0, kMaxTextLength);
    if (code == glyphs_.size()) glyphs_.push_back(glyph);
    codes_ += static_cast<char>(code);
  }

  void readPieces(const Xgl_mono_text_list& list) {
    if (countOf(list.mono_num, "mono_num", 0, kMaxTextLength) != 0)
      required(list.mono_list, "mono_list");
    for (const Xgl_mono_text& piece : std::span(list.mono_list, list.mono_num)) {
      const Ref<XglFont> font = shareOrNull<XglFont>(piece.font_obj, "font_obj");
      for (const uint8_t code : stringAt(&required(piece.text, "text"))) add({font, 0, code});
    }
  }

  /// EUC: a set top bit means font 1, and the two single shifts mean fonts 2 and 3.
  void readMultibyte(std::string_view text) {
    int shifted = 0;
    for (const uint8_t byte : text) {
      const int slot = std::exchange(shifted, byte == 0x8E ? 2 : byte == 0x8F ? 3 : 0);
      if (shifted == 0)
        add({nullptr, slot != 0 ? slot : byte >> 7, static_cast<uint8_t>(byte & 127)});
    }
  }

  std::string codes_;
  std::vector<GlyphSource> glyphs_;
};

auto textDrawer(SlotOf<const Text&> slot, const Reader& reader, const void* given,
                const Text& placement) {
  return [slot, placement, lettering = Lettering(given, reader.context().settings().textEncoding)](
             Painter& painter) {
    const ContextSettings& settings = painter.context().settings();
    FontSlots fonts = painter.core().state().sfonts;
    fonts[0] = lettering.font(settings);
    if (!fonts[0] || !painter.beginOpaque()) return;
    const Override<Attribute::Sfonts> mixed(painter.core(), fonts);
    Text text = placement;
    text.characters = lettering.codes();
    text.leader =
        slot == &OpsVec::li1AnnotationText && settings.annotationStyle == XGL_ATEXT_STYLE_LINE;
    painter.emit(slot, text);
  };
}

}  // namespace

void strokeText(const Target& target, const void* str, void* pos, Xgl_pt_f3d* dir) {
  submit(target, XGL_PRIM_STROKE_TEXT, [&](Reader& reader) {
    Text text = {.position = reader.position(pos, "pos")};
    if (dir != nullptr && reader.context().is3d())
      text.directions = loadAt<std::array<Vec3, 2>>(dir);
    return textDrawer(&OpsVec::li1StrokeText, reader, str, text);
  });
}

void annotationText(const Target& target, const void* str, void* referencePos, void* offset) {
  submit(target, XGL_PRIM_ANNOTATION_TEXT, [&](Reader& reader) {
    Text text = {.position = reader.position(referencePos, "ref_pos")};
    if (offset != nullptr) text.offset = reader.position(offset, "offset");
    return textDrawer(&OpsVec::li1AnnotationText, reader, str, text);
  });
}

void strokeTextExtent(Xgl_ctx ctx, const void* str, Xgl_bounds_f2d* rect, Xgl_pt_f2d* concat) {
  auto& context = objectOf<XglContext>(ctx, "ctx");
  const Lettering lettering(str, context.settings().textEncoding);
  const Ref<StrokeFont> font = lettering.font(context.settings());
  const auto [lower, upper, next] =
      font ? textExtent(font->get(), context.core().state().stextLayout, lettering.codes())
           : TextExtent();
  required(rect, "rect") = {lower[0], upper[0], lower[1], upper[1]};
  if (concat != nullptr) *concat = {next[0], next[1]};
}

}  // namespace helio::xgl
