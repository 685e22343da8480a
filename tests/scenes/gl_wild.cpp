// The steps of a hostile scene whose arguments are picked by little more than their types.
#include "scenes/gl_scene.h"

namespace helio::test {
namespace {

// Neither a wild token nor another step names an object from here on.
constexpr GLuint kPrivateName = 100;

// Tokens come in runs, so a place near the start of a run is often valid.
GLenum wildToken(Choices& in) {
  const GLenum run = in.pick<GLenum>({0,
                                      0,
                                      GL_TEXTURE_2D,
                                      GL_TEXTURE_1D,
                                      GL_TEXTURE_3D,
                                      GL_FRONT,
                                      GL_LIGHT0,
                                      GL_AMBIENT,
                                      GL_BYTE,
                                      GL_FLOAT,
                                      GL_COLOR_INDEX,
                                      GL_RGB,
                                      GL_NEAREST,
                                      GL_TEXTURE_MAG_FILTER,
                                      GL_S,
                                      GL_TEXTURE_ENV,
                                      GL_TEXTURE_ENV_MODE,
                                      GL_TEXTURE_GEN_MODE,
                                      GL_COMBINE,
                                      GL_FOG,
                                      GL_MAP_COLOR,
                                      GL_MAP1_COLOR_4,
                                      GL_MAP2_COLOR_4,
                                      GL_POINT,
                                      GL_ACCUM,
                                      GL_TEXTURE0,
                                      GL_TEXTURE_MIN_LOD,
                                      GL_POINT_SIZE_MIN,
                                      GL_PIXEL_MAP_I_TO_I,
                                      GL_COLOR,
                                      GL_CURRENT_COLOR + static_cast<GLenum>(in.below(0x300))});
  return in.flip() ? run : run + in.below(12);
}

template <class T>
T wildArgument(Choices& in) {
  if constexpr (std::is_pointer_v<T>) {
    static thread_local std::array<std::remove_const_t<std::remove_pointer_t<T>>, 16> values;
    if constexpr (std::is_const_v<std::remove_pointer_t<T>>)
      for (auto& value : values) value = wildArgument<std::decay_t<decltype(value)>>(in);
    return values.data();
  } else if constexpr (std::is_floating_point_v<T>) {
    return in.oneIn(8) ? static_cast<T>(wildToken(in)) : in.real(-2, 2);
  } else if constexpr (std::is_same_v<T, GLenum>) {
    return wildToken(in);
  } else {
    return static_cast<T>(in.oneIn(6) ? static_cast<int>(wildToken(in) % 64) : in.integer(-1, 9));
  }
}

template <class Result, class... Parameters>
void callWildly(Choices& in, Result (*function)(Parameters...)) {
  Call{function, wildArgument<Parameters>(in)...};
}

template <auto... kFunctions>
void callAnyOf(Choices& in) {
  in.pick<void (*)(Choices&)>({[](Choices& from) { callWildly(from, kFunctions); }...})(in);
}

// Pixels go to and from a small buffer object, against which every size and offset is checked.
void transferWildly(Choices& in) {
  for (const GLenum target : {GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER})
    glBindBuffer(target, kPrivateName);
  glBufferData(GL_PIXEL_PACK_BUFFER, 2048, in.noise(2048).data(), GL_STREAM_COPY);
  glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
  for (int modes = in.below(4); modes > 0; --modes)
    Call{glPixelStorei,
         in.oneIn(4) ? GL_PACK_SKIP_IMAGES + in.below(4)
                     : in.pick({GL_UNPACK_SWAP_BYTES, GL_PACK_SWAP_BYTES}) + in.below(6),
         in.integer(0, 8)};
  const auto [x, y, z, w, h] = std::array{in.integer(0, 1), in.integer(0, 1), in.integer(0, 1),
                                          in.integer(0, 8), in.integer(0, 8)};
  const GLenum format = in.oneIn(4) ? in.pick({GL_BGR, GL_BGRA, GL_ABGR_EXT, GL_DEPTH_STENCIL})
                                    : GL_COLOR_INDEX + in.below(11);
  const GLenum type =
      in.pick({GL_UNSIGNED_BYTE, GL_BITMAP, GL_UNSIGNED_INT_24_8, GL_BYTE + in.below(7),
               GL_BYTE + in.below(7), GL_UNSIGNED_BYTE_3_3_2 + in.below(5),
               GL_UNSIGNED_BYTE_2_3_3_REV + in.below(7)});
  const GLenum s3tc = GL_COMPRESSED_RGB_S3TC_DXT1_EXT + in.below(4);
  const GLint internal = in.pick<GLint>({GL_RGBA, GL_DEPTH_COMPONENT, static_cast<GLint>(s3tc)});
  auto* at = reinterpret_cast<GLubyte*>(static_cast<intptr_t>(in.integer(0, 2)) * 4);
  glBindTexture(GL_TEXTURE_2D, 0);
  switch (in.below(17)) {
    case 0: glReadPixels(x, y, w, h, format, type, at); break;
    case 1: glDrawPixels(w, h, format, type, at); break;
    case 2: glBitmap(w, h, 0, 0, 0, 0, at); break;
    case 3: glTexImage2D(GL_TEXTURE_2D, z, internal, w, h, x, format, type, at); break;
    case 4: glTexSubImage2D(GL_TEXTURE_2D, z, x, y, w, h, format, type, at); break;
    case 5: glTexImage3D(GL_TEXTURE_3D, z, GL_RGBA, w, h, y, x, format, type, at); break;
    case 6: glGetTexImage(in.pick({GL_TEXTURE_2D, GL_TEXTURE_3D}), z, format, type, at); break;
    case 7: glCompressedTexImage2D(GL_TEXTURE_2D, z, s3tc, w, h, 0, 8 << in.below(4), at); break;
    case 8: glCopyTexImage2D(GL_TEXTURE_2D, z, internal, x, y, w, h, 0); break;
    case 9: glTexSubImage3D(GL_TEXTURE_3D, 0, x, y, z, w, h, 1, format, type, at); break;
    case 10: glTexSubImage1D(GL_TEXTURE_1D, z, x, w, format, type, at); break;
    case 11:
      glCompressedTexSubImage2D(GL_TEXTURE_2D, z, x & ~3, y & ~3, w, h, s3tc, 8 << in.below(4), at);
      break;
    case 12: glGetCompressedTexImage(GL_TEXTURE_2D, z, at); break;
    case 13: in.flip() ? glPolygonStipple(at) : glGetPolygonStipple(at); break;
    case 14:
      glGetPixelMapusv(GL_PIXEL_MAP_I_TO_I + in.below(10), reinterpret_cast<GLushort*>(at));
      break;
    case 15: glCopyTexImage1D(GL_TEXTURE_1D, z, internal, x, y, w, 0); break;
    default:
      glPixelMapfv(GL_PIXEL_MAP_I_TO_I + in.below(10), w, reinterpret_cast<const GLfloat*>(at));
  }
  glPopClientAttrib();
  for (const GLenum target : {GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER})
    glBindBuffer(target, 0);
}

// Left out are calls that would make the scene's own pointers wrong, or that ask for much work.
void callAnything(Choices& in) {
  callAnyOf<
      glEnable, glEnable, glDisable, glIsEnabled, glGetFloatv, glGetIntegerv, glLightfv, glLightiv,
      glLightModelfv, glMaterialfv, glMaterialiv, glFogfv, glFogiv, glTexEnvfv, glTexEnviv,
      glTexGendv, glTexGeniv, glTexParameterfv, glTexParameteriv, glGetTexEnvfv, glGetTexGeniv,
      glGetLightiv, glGetTexParameteriv, glGetTexLevelParameteriv, glPointParameterfv,
      glPixelTransferf, glPixelTransferi, glLoadMatrixf, glMultMatrixd, glFrustum, glOrtho,
      glRotated, glPushMatrix, glPopMatrix, glRectd, glRecti, glRasterPos4dv, glWindowPos3iv,
      glColor4iv, glNormal3dv, glMultiTexCoord4dv, glMapGrid1f, glMapGrid2d, glEvalCoord2f,
      glEvalPoint2, glLineWidth, glPointSize, glPolygonOffset, glStencilFunc, glDepthRange,
      glViewport, glScissor, glAccum, glClearAccum, glDrawBuffer, glReadBuffer, glHint, glCallList,
      glDeleteLists, glGenerateMipmap, glCopyTexSubImage1D, glCopyTexSubImage3D, glCopyPixels,
      glBlitFramebuffer, glEnd, glEndList, glEndQuery, glFlush, glFinish, glGetBooleanv,
      glGetDoublev, glGetClipPlane, glGetMaterialiv, glLoadTransposeMatrixd, glLineStipple,
      glStencilOp, glActiveStencilFaceEXT, glSampleCoverage, glPushName, glLoadName, glPopName,
      glPassThrough, glEvalCoord1d, glEvalPoint1, glVertex4sv, glSecondaryColor3uiv, glIndexf>(in);
}

// Begin and End, and an open list, each have a dispatch table of their own.
void callInOtherModes(Choices& in) {
  const bool listed = in.flip();
  if (listed) glNewList(kPrivateName, in.pick({GL_COMPILE, GL_COMPILE_AND_EXECUTE}));
  for (int calls = in.between(1, 6); calls > 0; --calls) {
    if (in.oneIn(4)) glBegin(in.below(GL_POLYGON + 2));
    in.flip() ? callAnything(in) : glVertex3fv(in.reals(-1, 1).data());
  }
  if (listed) {
    if (in.flip()) glEnd();
    glEndList();
    const std::array<GLubyte, 8> names = {kPrivateName};
    glCallLists(in.between(-1, 2), GL_BYTE + in.below(11), names.data());
  }
  // The other steps count on being outside both, and each of these is refused inside the other.
  for (int round = 0; round < 2; ++round) {
    glEnd();
    glEndList();
  }
}

void pointArrayWildly(Choices& in, int array) {
  const GLint size = in.integer(2, 4);
  const GLenum type = in.flip() ? GL_FLOAT : GL_BYTE + in.below(11);
  const GLsizei stride = in.flip() ? 0 : in.integer(0, 40);
  const auto* at = reinterpret_cast<const void*>(intptr_t{in.integer(0, 16)});
  switch (array) {
    case 0: return glVertexPointer(size, type, stride, at);
    case 1: return glNormalPointer(type, stride, at);
    case 2: return glColorPointer(size, type, stride, at);
    case 3: return glTexCoordPointer(size, type, stride, at);
    case 4: return glEdgeFlagPointer(stride, at);
    default: return glInterleavedArrays(GL_V2F + in.below(15), stride, at);
  }
}

void drawArraysWildly(Choices& in) {
  const GLenum mode = in.below(GL_POLYGON + 1);
  const GLenum type = in.pick({GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT});
  const std::array firsts = {in.integer(0, 30), in.integer(0, 30)};
  const std::array counts = {in.integer(0, 12), in.integer(0, 12)};
  const std::array offsets = {reinterpret_cast<const void*>(intptr_t{firsts[0]}),
                              reinterpret_cast<const void*>(intptr_t{firsts[1]})};
  switch (in.below(4)) {
    case 0: return glMultiDrawArrays(mode, firsts.data(), counts.data(), 2);
    case 1: return glMultiDrawElements(mode, counts.data(), type, offsets.data(), 2);
    case 2: return glDrawRangeElements(mode, 0, firsts[1], counts[0], type, offsets[0]);
    default:
      glBegin(mode);
      for (const GLint element : {firsts[0], firsts[1], counts[0], counts[1]})
        glArrayElement(element);
      glEnd();
  }
}

void changeBufferWildly(Choices& in) {
  const GLenum target = in.pick({GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER});
  const GLintptr offset = in.integer(0, 99);
  const GLsizeiptr size = in.integer(0, 99);
  if (in.oneIn(4)) return glBufferData(target, size & 255, in.noise(255).data(), GL_STATIC_DRAW);
  // What a program invalidates and does not write is undefined, so such bits are left out.
  const GLbitfield access =
      in.byte() & (GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT);
  void* mapped = glMapBufferRange(target, offset, size, access);
  if (mapped != nullptr && (access & GL_MAP_WRITE_BIT) != 0)
    std::fill_n(static_cast<char*>(mapped), size, 1);
  if (in.oneIn(4)) drawArraysWildly(in);
  glFlushMappedBufferRange(target, 0, size);
  glUnmapBuffer(target);
}

// Every array lies in a small buffer object, against which every index and offset is checked.
void useArraysWildly(Choices& in) {
  GLuint arrays = 0;
  glGenVertexArrays(1, &arrays);
  glBindVertexArray(arrays);
  Choices data = in.spawn();
  std::array<float, 128> numbers{};
  std::array<uint8_t, 64> indices{};
  for (float& number : numbers) number = data.real(-1, 1);
  for (uint8_t& index : indices) index = data.flip() ? 0 : data.below(32);
  glBindBuffer(GL_ARRAY_BUFFER, kPrivateName + 1);
  glBufferData(GL_ARRAY_BUFFER, sizeof numbers, &numbers, GL_STATIC_DRAW);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, kPrivateName + 2);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, &indices, GL_STATIC_DRAW);
  glEdgeFlagPointer(0, nullptr);
  glEnableClientState(GL_EDGE_FLAG_ARRAY);
  glInterleavedArrays(GL_T2F_C4F_N3F_V3F, 4, nullptr);
  for (int calls = in.between(1, 6); calls > 0; --calls) {
    in.oneIn(4) ? changeBufferWildly(in) : pointArrayWildly(in, in.below(6));
    drawArraysWildly(in);
  }
  glDeleteVertexArrays(1, &arrays);
  glBindBuffer(GL_ARRAY_BUFFER, 0);
}

void evaluateWildly(Choices& in) {
  Choices data = in.spawn();
  std::vector<float> points(128);
  for (float& number : points) number = data.real(-1, 1);
  const GLenum kind = in.flip() ? GL_MAP1_VERTEX_3 - GL_MAP1_COLOR_4 : in.below(9);
  const auto [u1, u2, v1, v2] = in.reals(-1, 1);
  const auto [uOrder, vOrder] = std::array{in.integer(1, 4), in.integer(1, 4)};
  const auto [uStride, vStride] = std::array{in.between(-1, 20), in.between(-1, 20)};
  const GLenum style = GL_POINT + in.below(3);
  const int first = in.integer(-1, 2);
  const int last = first + std::min(in.below(5), INT_MAX - std::max(first, 0));
  if (in.flip()) {
    glMap1f(GL_MAP1_COLOR_4 + kind, u1, u2, uStride, uOrder, points.data());
    glEnable(GL_MAP1_COLOR_4 + kind);
    glEvalMesh1(style, first, last);
  } else {
    glMap2f(GL_MAP2_COLOR_4 + kind, u1, u2, uStride, uOrder, v1, v2, vStride, vOrder,
            points.data());
    glEnable(GL_MAP2_COLOR_4 + kind);
    (in.flip() ? glEnable : glDisable)(GL_AUTO_NORMAL);
    glEvalMesh2(style, 0, 2, first, last);
  }
  glGetMapfv(GL_MAP2_COLOR_4 + kind, GL_COEFF + in.below(4), points.data());
}

void debugAndFenceWildly(Choices& in) {
  std::array<GLchar, 16> text = {"some text"};
  const GLsizei length = in.integer(-1, 9);
  const GLenum source = GL_DEBUG_SOURCE_API + in.below(7);
  const GLenum type = GL_DEBUG_TYPE_ERROR + in.below(7);
  const GLenum kind = in.pick({GL_TEXTURE, GL_BUFFER, GL_FRAMEBUFFER, GL_DISPLAY_LIST, GL_QUERY});
  const GLuint name = in.below(4);
  GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (in.oneIn(4)) glDeleteSync(fence);
  glEnable(GL_DEBUG_OUTPUT);
  switch (in.below(9)) {
    case 0:
      glDebugMessageInsert(source, type, name, GL_DEBUG_SEVERITY_HIGH, length, text.data());
      break;
    case 1:
      glDebugMessageControl(source, type, GL_DONT_CARE, in.below(2), &name, in.below(2));
      break;
    case 2:
      glGetDebugMessageLog(name, length % 17, nullptr, nullptr, nullptr, nullptr, nullptr,
                           text.data());
      break;
    case 3: glPushDebugGroup(source, name, length, text.data()); break;
    case 4: glPopDebugGroup(); break;
    case 5: glObjectLabel(kind, name, length, text.data()); break;
    case 6: glGetObjectLabel(kind, name, length % 17, nullptr, text.data()); break;
    case 7: glObjectPtrLabel(fence, length, text.data()); break;
    default: glClientWaitSync(fence, in.below(3), static_cast<GLuint64>(length));
  }
  glDeleteSync(fence);
}

// Its textures are never bound for a draw, so no draw samples what it writes.
void attachWildly(Choices& in) {
  const GLenum point = in.pick({GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT,
                                GL_STENCIL_ATTACHMENT, GL_DEPTH_STENCIL_ATTACHMENT});
  const bool colored = (point == GL_COLOR_ATTACHMENT0) != in.oneIn(8);
  const GLint internal =
      colored
          ? in.pick({GL_RGBA, GL_RGB, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_ALPHA, GL_SRGB8_ALPHA8})
          : in.pick({GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT16, GL_DEPTH32F_STENCIL8,
                     GL_STENCIL_INDEX8});
  const GLenum format = colored ? GL_RGBA : GL_DEPTH_COMPONENT;
  const auto [width, height, level] =
      std::array{in.integer(0, 12), in.integer(0, 12), in.integer(0, 1)};
  const int kind = in.below(4);
  const GLuint name = kPrivateName + 4 * in.below(2) + kind;
  glPushAttrib(GL_TEXTURE_BIT);
  if (kind == 0) {
    glBindRenderbufferEXT(GL_RENDERBUFFER, name);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, in.pick({0, 0, 4}), internal, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
  } else if (kind == 1) {
    glBindTexture(GL_TEXTURE_3D, name);
    glTexImage3D(GL_TEXTURE_3D, level, internal, width, height, 3, in.oneIn(8), format,
                 GL_UNSIGNED_BYTE, nullptr);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, point, name, level, in.integer(0, 3));
  } else {
    const GLenum face = kind == 2 ? GL_TEXTURE_2D : GL_TEXTURE_CUBE_MAP_POSITIVE_X + in.below(6);
    glBindTexture(kind == 2 ? GL_TEXTURE_2D : GL_TEXTURE_CUBE_MAP, name);
    glTexImage2D(face, level, internal, width, kind == 2 ? height : width, in.oneIn(8), format,
                 GL_UNSIGNED_BYTE, nullptr);
    glFramebufferTexture2D(GL_FRAMEBUFFER, point, face, name, level);
  }
  glPopAttrib();
  if (in.oneIn(8)) (kind == 0 ? glDeleteRenderbuffers : glDeleteTextures)(1, &name);
  GLint answer = 0;
  glGetFramebufferAttachmentParameteriv(
      GL_FRAMEBUFFER, point,
      in.pick({GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING}) +
          in.below(8),
      &answer);
}

}  // namespace

void GlScene::drawToWildFramebuffer() {
  constexpr int kSide = 12;
  glBindFramebufferEXT(GL_FRAMEBUFFER, kPrivateName);
  for (int rounds = in_.between(1, 3); rounds > 0; --rounds) {
    attachWildly(in_);
    glViewport(0, 0, kSide, kSide);
    in_.oneIn(4) ? clear() : draw();
  }
  for (const GLenum format : {GL_RED, GL_ALPHA, GL_DEPTH_COMPONENT, GL_STENCIL_INDEX}) {
    std::vector<uint32_t> values(kSide * kSide);
    glReadPixels(0, 0, kSide, kSide, format, GL_UNSIGNED_INT, values.data());
    transcript_.readings.push_back({"a wild framebuffer", kSide, std::move(values)});
  }
  if (in_.oneIn(4)) glDeleteFramebuffers(1, &kPrivateName);
  bindTarget(target_);
}

void GlScene::drawToFeedback() {
  std::vector<uint32_t> words(in_.between(1, 200));
  const auto size = static_cast<GLsizei>(words.size());
  glSelectBuffer(size, words.data());
  glFeedbackBuffer(size, GL_2D + in_.below(5), reinterpret_cast<GLfloat*>(words.data()));
  glRenderMode(in_.pick({GL_FEEDBACK, GL_SELECT}));
  glPushName(1);
  in_.oneIn(4) ? pixels() : draw();
  callAnything(in_);
  transcript_.note("records", glRenderMode(GL_RENDER));
  transcript_.readings.push_back({"feedback", size, std::move(words)});
}

void GlScene::wildCall() {
  transcript_.steps.push_back("(wild)");
  switch (in_.below(16)) {
    case 0: return drawToWildFramebuffer();
    case 1: return drawToFeedback();
    case 2: return useArraysWildly(in_);
    case 3: return evaluateWildly(in_);
    case 4: return callInOtherModes(in_);
    case 5: return debugAndFenceWildly(in_);
    default: return in_.oneIn(3) ? transferWildly(in_) : callAnything(in_);
  }
}

}  // namespace helio::test
