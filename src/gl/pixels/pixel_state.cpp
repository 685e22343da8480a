// glPixelStore, glPixelTransfer, glPixelMap and glPixelZoom.
#include <bit>

#include "gl/formats/scalars.h"
#include "gl/pixels/client_memory.h"

namespace helio::gl {
namespace {

int* findStoreMode(PixelState& state, GLenum pname) {
  constexpr std::array kInEnumerantOrder = {&PixelStore::swapBytes,  &PixelStore::lsbFirst,
                                            &PixelStore::rowLength,  &PixelStore::skipRows,
                                            &PixelStore::skipPixels, &PixelStore::alignment};
  if (const GLenum i = pname - GL_UNPACK_SWAP_BYTES; i < kInEnumerantOrder.size())
    return &(state.unpack.store.*kInEnumerantOrder[i]);
  if (const GLenum i = pname - GL_PACK_SWAP_BYTES; i < kInEnumerantOrder.size())
    return &(state.pack.store.*kInEnumerantOrder[i]);
  switch (pname) {
    case GL_UNPACK_IMAGE_HEIGHT: return &state.unpack.store.imageHeight;
    case GL_UNPACK_SKIP_IMAGES: return &state.unpack.store.skipImages;
    case GL_PACK_IMAGE_HEIGHT: return &state.pack.store.imageHeight;
    case GL_PACK_SKIP_IMAGES: return &state.pack.store.skipImages;
    default: return nullptr;
  }
}

float* findScaleOrBias(TransferModes& modes, GLenum pname) {
  switch (pname) {
    case GL_RED_SCALE: return &modes.scale[0];
    case GL_GREEN_SCALE: return &modes.scale[1];
    case GL_BLUE_SCALE: return &modes.scale[2];
    case GL_ALPHA_SCALE: return &modes.scale[3];
    case GL_DEPTH_SCALE: return &modes.depthScale;
    case GL_RED_BIAS: return &modes.bias[0];
    case GL_GREEN_BIAS: return &modes.bias[1];
    case GL_BLUE_BIAS: return &modes.bias[2];
    case GL_ALPHA_BIAS: return &modes.bias[3];
    case GL_DEPTH_BIAS: return &modes.depthBias;
    default: return nullptr;
  }
}

/// How a command gives or takes the entries of a map.
constexpr ComponentType kFloatEntries = {GL_FLOAT, 4}, kIntEntries = {GL_UNSIGNED_INT, 4},
                        kShortEntries = {GL_UNSIGNED_SHORT, 2};

bool isMapSize(GLsizei size) { return size >= 1 && size <= kMaxPixelMapSize; }

void setPixelMap(GlContext& gl, GLenum map, GLsizei size, const ComponentType& type,
                 const void* pointer) {
  const GLenum index = map - GL_PIXEL_MAP_I_TO_I;
  if (index >= kPixelMaps) return gl.fail(GL_INVALID_ENUM, "map");
  if (!isMapSize(size) || (index < kRedToRed && !std::has_single_bit(static_cast<unsigned>(size))))
    return gl.fail(GL_INVALID_VALUE, "mapsize");
  const auto memory = bytesToUnpack(gl, pointer, size_t{type.bytes} * size, type.bytes);
  if (!memory || !*memory) return;
  std::vector<float> entries(size);
  if (index < kIndexToRed) {
    std::vector<double> indices(size);
    decodeIndices(type, *memory, indices);
    std::copy(indices.begin(), indices.end(), entries.begin());
  } else {
    decodeValues(type, *memory, entries);
    std::transform(entries.begin(), entries.end(), entries.begin(), saturate);
  }
  gl.objects->pixels.transfer.maps[index] = std::move(entries);
}

void recordPixelMap(GlContext& gl, GLenum map, GLsizei size, const ComponentType& type,
                    const void* pointer) {
  recordWithBytes(
      gl, pointer, isMapSize(size) ? type.bytes * size : 0,
      [=](GlContext& target, const void* kept) { setPixelMap(target, map, size, type, kept); });
}

void getPixelMap(GlContext& gl, GLenum map, const ComponentType& type, void* pointer) {
  const GLenum index = map - GL_PIXEL_MAP_I_TO_I;
  if (index >= kPixelMaps) return gl.fail(GL_INVALID_ENUM, "map");
  std::vector<float> entries = gl.objects->pixels.transfer.maps[index];
  entries.resize(gl.objects->pixels.mapSize(index));
  const auto memory = bytesToPack(gl, pointer, type.bytes * entries.size(), type.bytes);
  if (!memory || !*memory) return;
  if (index >= kIndexToRed) return encodeValues(type, entries, *memory);
  if (type.name == GL_FLOAT) return copyBytes(entries.data(), *memory, type.bytes * entries.size());
  std::vector<uint32_t> indices(entries.size());
  for (size_t i = 0; i < entries.size(); ++i) indices[i] = roundWithin(entries[i], 0, UINT32_MAX);
  encodeIndices(type, indices, *memory);
}

}  // namespace

void pixelStore(GlContext& gl, GLenum pname, const Params& params) {
  int* mode = findStoreMode(gl.objects->pixels, pname);
  if (!mode) return gl.fail(GL_INVALID_ENUM, "pname");
  const bool flag = pname == GL_PACK_SWAP_BYTES || pname == GL_UNPACK_SWAP_BYTES ||
                    pname == GL_PACK_LSB_FIRST || pname == GL_UNPACK_LSB_FIRST;
  const bool alignment = pname == GL_PACK_ALIGNMENT || pname == GL_UNPACK_ALIGNMENT;
  const int value = flag ? params.boolean() : params.integer();
  if (value < 0 || (alignment && (value > 8 || !std::has_single_bit(static_cast<unsigned>(value)))))
    return gl.fail(GL_INVALID_VALUE, "param");
  *mode = value;
}

Action savePixelStore(GlContext& gl) {
  return [pack = gl.objects->pixels.pack, unpack = gl.objects->pixels.unpack](GlContext& restored) {
    PixelState& pixels = restored.objects->pixels;
    pixels.pack = pack;
    pixels.unpack = unpack;
    dropIfDeleted(restored, pixels.pack.buffer);
    dropIfDeleted(restored, pixels.unpack.buffer);
  };
}

void pixelTransfer(GlContext& gl, GLenum pname, const Params& params) {
  TransferModes& modes = gl.objects->pixels.transfer.modes;
  switch (pname) {
    case GL_MAP_COLOR: modes.mapColor = params.boolean(); return;
    case GL_MAP_STENCIL: modes.mapStencil = params.boolean(); return;
    case GL_INDEX_SHIFT: modes.indexShift = params.integer(); return;
    case GL_INDEX_OFFSET: modes.indexOffset = params.integer(); return;
    default: break;
  }
  float* value = findScaleOrBias(modes, pname);
  if (!value) return gl.fail(GL_INVALID_ENUM, "pname");
  *value = params.real();
}

void pixelZoom(GlContext& gl, GLfloat xfactor, GLfloat yfactor) {
  gl.objects->pixels.zoom = {xfactor, yfactor};
}

#define HELIO_PIXEL_MAP(suffix, Entry, type)                                                  \
  void pixelMap##suffix(GlContext& gl, GLenum map, GLsizei size, const Entry* values) {       \
    setPixelMap(gl, map, size, type, values);                                                 \
  }                                                                                           \
  void recordPixelMap##suffix(GlContext& gl, GLenum map, GLsizei size, const Entry* values) { \
    recordPixelMap(gl, map, size, type, values);                                              \
  }                                                                                           \
  void getPixelMap##suffix(GlContext& gl, GLenum map, Entry* values) {                        \
    getPixelMap(gl, map, type, values);                                                       \
  }

HELIO_PIXEL_MAP(fv, GLfloat, kFloatEntries)
HELIO_PIXEL_MAP(uiv, GLuint, kIntEntries)
HELIO_PIXEL_MAP(usv, GLushort, kShortEntries)

#undef HELIO_PIXEL_MAP

}  // namespace helio::gl
