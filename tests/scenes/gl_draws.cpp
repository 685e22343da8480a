// The steps of a scene that send vertices: immediately, in arrays, in buffers and in lists.
#include <cstddef>

#include "scenes/gl_scene.h"

namespace helio::test {
namespace {

struct SceneVertex {
  std::array<float, 4> position, normal, color, texCoord;
  std::array<uint8_t, 4> packedColor;
  std::array<int16_t, 3> shortPosition;
  std::array<GLboolean, 2> edge;
};

struct SceneMesh {
  GLenum mode;
  std::vector<SceneVertex> vertices;
  std::vector<uint16_t> indices;
};

SceneVertex vertexAt(Choices& in, float x, float y, float z) {
  SceneVertex vertex = {{x, y, z, in.real(0.5F, 1.5F)}, in.reals(-1, 1), in.reals(), in.reals()};
  for (int i = 0; i < 2; ++i) vertex.texCoord[i] = 2 * vertex.texCoord[i] - 0.5F;
  vertex.texCoord[3] += 0.5F;
  for (uint8_t& channel : vertex.packedColor) channel = in.byte();
  for (int16_t& coordinate : vertex.shortPosition) coordinate = in.between(-1, 1);
  vertex.edge[0] = in.oneIn(4) ? GL_FALSE : GL_TRUE;
  return vertex;
}

// Groups of three or four vertices: ordinary, tiny, thin, huge, or on a lattice so that they tie.
SceneMesh scatteredMesh(Choices& in, Choices& data) {
  SceneMesh mesh = {in.flip() ? GL_TRIANGLES : static_cast<GLenum>(in.below(GL_POLYGON + 1))};
  const float reach = in.pick({1.0F, 1.0F, 0.3F, 0.3F, 0.08F, 0.015F, 5.0F, 3000.0F});
  const bool thin = in.oneIn(5);
  const bool lattice = in.oneIn(5);
  const bool separate = mesh.mode == GL_TRIANGLES || mesh.mode == GL_QUADS || mesh.mode <= GL_LINES;
  const int count = in.amount(1, separate && reach < 0.1F ? 500 : reach < 1 ? 110 : 14);
  std::array<float, 4> centre{};
  for (int i = 0; i < count; ++i) {
    if (i % (mesh.mode == GL_TRIANGLES ? 3 : 4) == 0 && (separate || i == 0))
      centre = data.reals(-1, 1);
    auto at = data.reals(-reach, reach);
    if (thin) at[1] = at[0] * centre[3] + at[1] / 200;
    for (int axis = 0; axis < 3; ++axis) {
      at[axis] += centre[axis];
      if (lattice) at[axis] = __builtin_floorf(at[axis] * 16) / 16;
    }
    mesh.vertices.push_back(vertexAt(data, at[0], at[1], at[2]));
    mesh.indices.push_back(data.oneIn(8) ? data.below(count) : i);
  }
  return mesh;
}

// A curved sheet with shared vertices, whose clusters can be culled.
SceneMesh sheetMesh(Choices& in, Choices& data) {
  SceneMesh mesh = {in.pick<GLenum>({GL_TRIANGLES, GL_TRIANGLES, GL_QUADS, GL_TRIANGLE_STRIP})};
  const int side = in.amount(0, 11) == 11 ? 48 : in.amount(4, 18);
  const float reach = in.pick({0.3F, 1.0F, 1.0F, 3.0F});
  const auto [a, b, c, d] = in.reals(-1, 1);
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    const float u = static_cast<float>(i % side) * 2 / static_cast<float>(side - 1) - 1;
    const float v = static_cast<float>(row) * 2 / static_cast<float>(side - 1) - 1;
    mesh.vertices.push_back(
        vertexAt(data, reach * (u + c * v * v), reach * v, a * u * u + b * v * v + d * u / 2));
    mesh.vertices.back().texCoord = {u / 2 + 0.5F, v / 2 + 0.5F, d / 2 + 0.5F, 1};
    if (row + 1 == side) continue;
    const auto add = [&](std::initializer_list<int> offsets) {
      for (const int offset : offsets) mesh.indices.push_back(i + offset);
    };
    if (mesh.mode == GL_TRIANGLE_STRIP) {
      add({side, 0});
    } else if (i % side + 1 < side) {
      mesh.mode == GL_QUADS ? add({0, 1, side + 1, side}) : add({0, 1, side, 1, side + 1, side});
    }
  }
  return mesh;
}

SceneMesh anyMesh(Choices& in, int sheetOneIn) {
  Choices data = in.spawn();
  return in.oneIn(sheetOneIn) ? sheetMesh(in, data) : scatteredMesh(in, data);
}

void setCurrentAttributes(Choices& in) {
  glColor4fv(in.reals().data());
  glNormal3fv(in.reals(-1, 1).data());
}

void sendImmediately(Choices& in, const SceneMesh& mesh) {
  const int sent = in.byte() | in.byte();
  const bool homogeneous = in.oneIn(6);
  const bool materials = in.oneIn(12);
  glBegin(mesh.mode);
  for (const uint16_t index : mesh.indices) {
    const SceneVertex& vertex = mesh.vertices[index];
    if ((sent & 1) != 0) glColor4fv(vertex.color.data());
    if ((sent & 2) != 0) glNormal3fv(vertex.normal.data());
    if ((sent & 4) != 0) glTexCoord2fv(vertex.texCoord.data());
    if ((sent & 8) != 0) glMultiTexCoord4fv(GL_TEXTURE1, vertex.texCoord.data());
    if ((sent & 16) != 0) glMultiTexCoord3fv(GL_TEXTURE2, vertex.color.data());
    if ((sent & 32) != 0) glSecondaryColor3ubv(vertex.packedColor.data());
    if ((sent & 64) != 0) glFogCoordf(vertex.color[0]);
    if ((sent & 128) == 0) glEdgeFlag(vertex.edge[0]);
    if (materials && index < 12) glMaterialfv(GL_FRONT, GL_EMISSION, vertex.color.data());
    (homogeneous ? glVertex4fv : glVertex3fv)(vertex.position.data());
  }
  glEnd();
  glEdgeFlag(GL_TRUE);
}

// `base` is the address of the first vertex, or its offset in the bound buffer.
void pointArrays(Choices& in, uintptr_t base, int units) {
  constexpr GLsizei kStride = sizeof(SceneVertex);
#define HELIO_FIELD(name) reinterpret_cast<const void*>(base + offsetof(SceneVertex, name))
  glVertexPointer(in.pick({3, 3, 3, 3, 3, 3, 2, 4}), GL_FLOAT, kStride, HELIO_FIELD(position));
  if (in.oneIn(40)) glVertexPointer(3, GL_SHORT, kStride, HELIO_FIELD(shortPosition));
  glNormalPointer(GL_FLOAT, kStride, HELIO_FIELD(normal));
  if (in.oneIn(6)) glNormalPointer(GL_BYTE, kStride, HELIO_FIELD(packedColor));
  glColorPointer(in.between(3, 4), GL_FLOAT, kStride, HELIO_FIELD(color));
  if (in.flip()) glColorPointer(4, GL_UNSIGNED_BYTE, kStride, HELIO_FIELD(packedColor));
  glSecondaryColorPointer(3, GL_FLOAT, kStride, HELIO_FIELD(normal));
  glFogCoordPointer(GL_FLOAT, kStride, HELIO_FIELD(color));
  glEdgeFlagPointer(kStride, HELIO_FIELD(edge));
  glEnableClientState(GL_VERTEX_ARRAY);
  const auto enable = [](GLenum array, bool on) {
    (on ? glEnableClientState : glDisableClientState)(array);
  };
  for (const GLenum array : {GL_NORMAL_ARRAY, GL_COLOR_ARRAY}) enable(array, !in.oneIn(3));
  for (const GLenum array : {GL_SECONDARY_COLOR_ARRAY, GL_FOG_COORD_ARRAY, GL_EDGE_FLAG_ARRAY})
    enable(array, in.oneIn(3));
  for (int unit = 0; unit < units; ++unit) {
    glClientActiveTexture(GL_TEXTURE0 + unit);
    glTexCoordPointer(in.between(1, 4), GL_FLOAT, kStride, HELIO_FIELD(texCoord));
    enable(GL_TEXTURE_COORD_ARRAY, !in.oneIn(5));
  }
#undef HELIO_FIELD
}

// If memory ran out, offsets would be taken for addresses.
bool bindBuffers(GLint vertices, GLint indices) {
  glBindBuffer(GL_ARRAY_BUFFER, vertices);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
  return vertices == 0 || (glIsBuffer(vertices) == GL_TRUE && glIsBuffer(indices) == GL_TRUE);
}

template <class T>
void fillBuffer(GLenum target, const std::vector<T>& items) {
  glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data(),
               GL_STATIC_DRAW);
}

}  // namespace

void GlScene::draw() {
  (this->*in_.pick({&GlScene::drawFresh, &GlScene::drawKept, &GlScene::drawList}))();
}

void GlScene::drawFresh() {
  const SceneMesh mesh = anyMesh(in_, 8);
  const auto count = static_cast<GLsizei>(mesh.indices.size());
  setCurrentAttributes(in_);
  if (in_.flip()) return sendImmediately(in_, mesh);
  bindBuffers(0, 0);
  pointArrays(in_, reinterpret_cast<uintptr_t>(mesh.vertices.data()), kUnits);
  if (mesh.indices.size() == mesh.vertices.size() && in_.flip()) {
    glDrawArrays(mesh.mode, 0, count);
  } else if (in_.flip()) {
    glDrawElements(mesh.mode, count, GL_UNSIGNED_SHORT, mesh.indices.data());
  } else {
    const std::vector<uint32_t> wide(mesh.indices.begin(), mesh.indices.end());
    glDrawElements(mesh.mode, count, GL_UNSIGNED_INT, wide.data());
  }
}

// The third draw of the same buffers finds them prepared.
void GlScene::drawKept() {
  const int slot = in_.below(kSlots);
  KeptMesh& kept = kept_[slot];
  if (!bindBuffers(2 * slot + 1, 2 * slot + 2)) return;
  if (kept.vertices == 0 || in_.oneIn(4)) {
    const SceneMesh mesh = anyMesh(in_, 2);
    fillBuffer(GL_ARRAY_BUFFER, mesh.vertices);
    fillBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.indices);
    kept = {mesh.mode, static_cast<int>(mesh.vertices.size()),
            static_cast<int>(mesh.indices.size())};
  }
  setCurrentAttributes(in_);
  const auto offset = [&] { return static_cast<uintptr_t>(in_.integer(0, 0)); };
  pointArrays(in_, offset(), kUnits);
  const bool indexed = kept.indices != kept.vertices || in_.flip();
  const int count = in_.integer(kept.indices, kept.indices);
  const uintptr_t first = offset();
  const GLenum type = in_.hostile() && in_.oneIn(8) ? in_.pick({GL_UNSIGNED_BYTE, GL_UNSIGNED_INT})
                                                    : GL_UNSIGNED_SHORT;
  glPushMatrix();
  for (int times = in_.between(1, 4); times > 0; --times) {
    indexed ? glDrawElements(kept.mode, count, type, reinterpret_cast<const void*>(first))
            : glDrawArrays(kept.mode, static_cast<GLint>(first), count);
    moveModel();
  }
  glPopMatrix();
}

// Earlier draws may still be waiting to read the buffer.
void GlScene::changeKept() {
  const int slot = in_.below(kSlots);
  KeptMesh& kept = kept_[slot];
  if (kept.vertices == 0) return;
  const GLuint name = 2 * slot + in_.between(1, 2);
  if (in_.oneIn(4)) {
    kept = {};
    return glDeleteBuffers(1, &name);
  }
  const auto position = in_.reals(-1, 1);
  const auto index = static_cast<uint16_t>(in_.integer(0, kept.vertices - 1));
  const bool ofIndices = name % 2 == 0;
  const void* data = ofIndices ? static_cast<const void*>(&index) : position.data();
  const GLsizeiptr size = ofIndices ? sizeof index : 3 * sizeof(float);
  const GLintptr at = ofIndices ? in_.below(kept.indices) * size
                                : in_.below(kept.vertices) * GLintptr{sizeof(SceneVertex)};
  glBindBuffer(GL_ARRAY_BUFFER, name);
  if (in_.flip()) {
    glBufferSubData(GL_ARRAY_BUFFER, at, size, data);
  } else if (auto* bytes = static_cast<char*>(glMapBuffer(GL_ARRAY_BUFFER, GL_READ_WRITE))) {
    std::copy_n(static_cast<const char*>(data), size, bytes + at);
    glUnmapBuffer(GL_ARRAY_BUFFER);
  }
  glBindBuffer(GL_ARRAY_BUFFER, 0);
}

void GlScene::drawList() {
  const GLuint name = in_.between(1, kSlots);
  if (glIsList(name) == GL_FALSE || in_.oneIn(4)) {
    glNewList(name, in_.pick({GL_COMPILE, GL_COMPILE_AND_EXECUTE}));
    for (int parts = in_.between(1, 2); parts > 0; --parts) {
      if (in_.oneIn(4)) material();
      in_.oneIn(3) ? drawFresh() : sendImmediately(in_, anyMesh(in_, 2));
    }
    if (name > 1 && in_.oneIn(4)) glCallList(name - 1);
    glEndList();
  }
  glPushMatrix();
  for (int times = in_.between(1, 3); times > 0; --times) {
    setCurrentAttributes(in_);
    glCallList(name);
    moveModel();
  }
  glPopMatrix();
  if (in_.oneIn(8)) glDeleteLists(name, 1);
}

void GlScene::countSamples() {
  glBeginQuery(GL_SAMPLES_PASSED, 1);
  draw();
  if (in_.oneIn(3)) {
    switchTarget();
    draw();
  }
  glEndQuery(GL_SAMPLES_PASSED);
  if (in_.flip()) draw();
  GLuint passed = 0;
  glGetQueryObjectuiv(1, GL_QUERY_RESULT, &passed);
  transcript_.note("samples passed", passed);
}

}  // namespace helio::test
