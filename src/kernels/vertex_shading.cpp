#include "kernels/vertex_shading.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

constexpr int kShininessTerm = kMaterialTerms;

// A vector of corners.
struct CornerJob {
  Ints elements;
  uint32_t back;
  ShadedLanes* out;
};

template <class T>
using Each = std::array<T, 3 * kMostShadedTogether>;

// Each step is done for all the corners before the next, so that their long chains of square roots
// and polynomials overlap.
class VertexShader {
 public:
  HWY_INLINE VertexShader(const Draw& draw, std::span<const CornerJob> jobs)
      : draw_(draw), program_(*draw.vertex), jobs_(jobs) {
    each([&](int i) HELIO_INLINE { vertices_[i] = verticesOf(draw.mesh, jobs[i].elements); });
    if (!program_.needsWorld) return;
    each([&](int i) HELIO_INLINE {
      model_[i] = fetch(draw.mesh.streams[0], vertices_[i]);
      world_[i] = transform(draw.world->position, model_[i]);
    });
    if (program_.needsNormal) each([&](int i) HELIO_INLINE { normal_[i] = worldNormal(i); });
  }

  HWY_INLINE void shadeColors() const {
    const auto& lit = program_.lighting.surfaces;
    each([&](int i) HELIO_INLINE { out(i).color = baseColor(i); });
    if (lit[kFront] || lit[kBack]) {
      light();
    } else if (program_.hasSecondary) {
      each([&](int i) HELIO_INLINE {
        const Floats4 given = fetchRarely(kSecondaryColor, i, Vec4{});
        out(i).secondary = {given[0], given[1], given[2]};
      });
    }
    each([&](int i) HELIO_INLINE {
      for (Floats& channel : out(i).color) channel = clamp(channel, 0, 1);
      if (program_.hasSecondary)
        for (Floats& channel : out(i).secondary) channel = clamp(channel, 0, 1);
    });
  }

  HWY_INLINE void shadeCoordinates() const {
    if (program_.hasFog && program_.fogSource == FogSource::EyeDistance)
      each([&](int i) HELIO_INLINE { out(i).fog = hn::Neg(world_[i][2]); });
    if (program_.hasFog && program_.fogSource == FogSource::Coordinate)
      each([&](int i) HELIO_INLINE { out(i).fog = fetchRarely(kFogCoord, i, Vec4{})[0]; });
    for (const TexCoordProgram& unit : program_.texCoords)
      each([&](int i) HELIO_INLINE {
        Floats4& coords = out(i).texCoords[unit.unit];
        coords = fetch(draw_.mesh, kTexCoord0 + unit.unit, vertices_[i], {0, 0, 0, 1});
        if (unit.generates) generate(*unit.source, i, coords);
        if (unit.transforms) coords = transform(unit.source->matrix, coords);
      });
  }

 private:
  struct LightSums {
    Floats3 ambient, diffuse, specular;
  };

  template <class Step>
  HWY_INLINE void each(const Step& step) const {
    const auto count = static_cast<int>(jobs_.size());
    HWY_UNROLL(1)
    for (int i = 0; i < count; ++i) step(i);
  }

  ShadedLanes& out(int i) const { return *jobs_[i].out; }

  HWY_NOINLINE Floats4 fetchRarely(int slot, int i, const Vec4& absent) const {
    return fetch(draw_.mesh, slot, vertices_[i], absent);
  }

  HWY_INLINE Floats3 worldNormal(int i) const {
    const Floats4 given = fetch(draw_.mesh, kNormal, vertices_[i], {0, 0, 1, 0});
    const auto row = [&](int r) HELIO_INLINE {
      return dot3(splat3(matrixRow(draw_.world->normal, r)), given);
    };
    const Floats3 normal = {row(0), row(1), row(2)};
    switch (program_.lighting.normals) {
      case NormalMode::Normalize: return normalized(normal);
      case NormalMode::Rescale: return scaled(normal, splat(draw_.world->normalScale));
      default: return normal;
    }
  }

  // Each lane's value for its own face.
  template <class OfFace>
  HWY_INLINE Floats4 byFace(int i, const OfFace& ofFace) const {
    const uint32_t back = jobs_[i].back;
    Floats4 value = ofFace(back == kAllLanes ? kBack : kFront);
    if (back != 0 && back != kAllLanes) [[unlikely]] {
      const Floats4 behind = ofFace(kBack);
      for (int c = 0; c < 4; ++c) value[c] = select(lanesIn(back), behind[c], value[c]);
    }
    return value;
  }

  HWY_INLINE Floats4 baseColor(int i) const {
    const auto& faces = *draw_.faces;
    const Stream* stream = draw_.mesh.find(kColor);
    const Floats4 own = stream != nullptr ? fetch(*stream, vertices_[i]) : splat4(kWhite);
    return byFace(i, [&](Face face) HELIO_INLINE {
      return stream != nullptr && faces[face].usesVertexColor ? own : splat4(faces[face].color);
    });
  }

  bool hasMaterialStreams() const { return draw_.mesh.slots >> kMaterial0 != 0; }

  HWY_INLINE Floats4 materialTerm(int term, int i, const Floats4& color) const {
    return byFace(i, [&](Face face) HELIO_INLINE {
      const Material& material = (*draw_.faces)[face].material;
      const bool tinted = (material.tinted >> term & 1) != 0;
      const Vec4 given = term == kShininessTerm ? Vec4{material.shininess} : material.terms[term];
      if (hasMaterialStreams() && !tinted) [[unlikely]]
        return fetchRarely(kMaterial0 + 5 * face + term, i, given);
      Floats4 value = splat4(given);
      if (tinted)
        for (int c = 0; c < 4; ++c) value[c] = value[c] * color[c];
      return value;
    });
  }

  bool isShiny() const {
    const auto shiny = [&](Face face) {
      const Color& specular = (*draw_.faces)[face].material.terms[kSpecular];
      return specular[0] != 0 || specular[1] != 0 || specular[2] != 0;
    };
    return shiny(kFront) || (program_.twoSided && shiny(kBack)) || hasMaterialStreams();
  }

  HWY_INLINE Floats3 worldPoint(int i) const {
    const Floats3 point = {world_[i][0], world_[i][1], world_[i][2]};
    if (hn::AllTrue(kFloats, world_[i][3] == splat(1.0F))) return point;
    return scaled(point, splat(1.0F) / world_[i][3]);
  }

  HWY_INLINE Floats3 towardsEye(const Floats3& point) const {
    const Vec4& eye = draw_.world->eye;
    if (eye[3] == 0) return splat3(eye);
    return normalized(
        {splat(eye[0]) - point[0], splat(eye[1]) - point[1], splat(eye[2]) - point[2]});
  }

  // Sets `toLight`, and the light's attenuation and spot factor. False if that is 0 everywhere.
  HWY_INLINE bool reach(const LightProgram& light, const Each<Floats3>& point,
                        Each<Floats3>& toLight, Each<Floats>& strength) const {
    each([&](int i) HELIO_INLINE {
      toLight[i] = splat3(light.position);
      strength[i] = splat(1.0F);
      if (!light.positional) return;
      const Floats3 offset = {toLight[i][0] - point[i][0], toLight[i][1] - point[i][1],
                              toLight[i][2] - point[i][2]};
      const Floats squared = dot3(offset, offset);
      const Floats inverse = inverseSqrt(squared);
      toLight[i] = scaled(offset, inverse);
      const Floats3 k = splat3(light.attenuation);
      if (light.attenuates)
        strength[i] = splat(1.0F) / MulAdd(k[2], squared, MulAdd(k[1], squared * inverse, k[0]));
    });
    if (!light.spot) return true;
    Each<Floats> cosine;
    uint32_t inCone = 0;
    each([&](int i) HELIO_INLINE {
      cosine[i] = hn::Neg(dot3(toLight[i], splat3(light.spotDirection)));
      inCone |= bitsOf(cosine[i] >= splat(light.spotCosCutoff));
    });
    if (inCone == 0) return false;
    each([&](int i) HELIO_INLINE {
      strength[i] = hn::IfThenElseZero(cosine[i] >= splat(light.spotCosCutoff),
                                       strength[i] * power(cosine[i], splat(light.spotExponent)));
    });
    return true;
  }

  static HWY_INLINE void accumulate(Floats3& sum, const Vec3& lightColor, Floats share) {
    for (int c = 0; c < 3; ++c) sum[c] = MulAdd(splat(lightColor[c]), share, sum[c]);
  }

  // OpenGL 1.5, 2.14.1. The lights are summed first, and the material applied once.
  HWY_INLINE void light() const {
    const bool shiny = isShiny();
    Each<Floats3> point;
    Each<Floats3> toEye;
    Each<Floats> shininess;
    Each<Floats> sign;
    Each<LightSums> sums;
    each([&](int i) HELIO_INLINE {
      const uint32_t flipped = program_.lighting.flipNormals ? ~jobs_[i].back : jobs_[i].back;
      sign[i] = select(lanesIn(flipped), splat(-1.0F), splat(1.0F));
      point[i] = worldPoint(i);
      sums[i] = {splat3(program_.lighting.ambient), splat3(Vec3{}), splat3(Vec3{})};
      if (!shiny) return;
      toEye[i] = towardsEye(point[i]);
      shininess[i] = materialTerm(kShininessTerm, i, out(i).color)[0];
    });
    for (const LightProgram& light : draw_.lights) {
      Each<Floats3> toLight;
      Each<Floats> strength;
      if (!reach(light, point, toLight, strength)) continue;
      uint32_t shone = 0;
      each([&](int i) HELIO_INLINE {
        const Floats facing = dot3(normal_[i], toLight[i]) * sign[i];
        const FloatMask shines = hn::And(facing > splat(0.0F), strength[i] > splat(0.0F));
        accumulate(sums[i].ambient, light.ambient, strength[i]);
        accumulate(sums[i].diffuse, light.diffuse,
                   hn::IfThenElseZero(shines, strength[i] * facing));
        strength[i] = hn::IfThenElseZero(shines, strength[i]);
        shone |= bitsOf(shines);
      });
      if (!light.hasSpecular || !shiny || shone == 0) continue;
      Each<Floats> highlight;
      each([&](int i) HELIO_INLINE {
        const Floats3 half = {toLight[i][0] + toEye[i][0], toLight[i][1] + toEye[i][1],
                              toLight[i][2] + toEye[i][2]};
        highlight[i] = dot3(normal_[i], half) * sign[i] * inverseSqrt(dot3(half, half));
      });
      each([&](int i) HELIO_INLINE {
        highlight[i] = shininess[i] * log2(atLeast(highlight[i], splat(kTiny)));
      });
      each([&](int i) HELIO_INLINE {
        accumulate(sums[i].specular, light.specular, strength[i] * exp2(highlight[i]));
      });
    }
    each([&](int i) HELIO_INLINE { applyMaterial(sums[i], i, out(i)); });
  }

  HWY_INLINE void applyMaterial(const LightSums& sums, int i, ShadedLanes& out) const {
    const auto& lit = program_.lighting.surfaces;
    const uint32_t back = jobs_[i].back;
    const uint32_t litLanes = (lit[kFront] ? kAllLanes & ~back : 0) | (lit[kBack] ? back : 0);
    const Floats4 color = out.color;
    const Floats4 emitted = materialTerm(kEmission, i, color);
    const Floats4 ambient = materialTerm(kAmbient, i, color);
    const Floats4 diffuse = materialTerm(kDiffuse, i, color);
    const Floats4 specular = materialTerm(kSpecular, i, color);
    const bool separate = program_.lighting.separateSpecular;
    HWY_UNROLL(3)
    for (int c = 0; c < 3; ++c) {
      const Floats matte =
          MulAdd(sums.diffuse[c], diffuse[c], MulAdd(sums.ambient[c], ambient[c], emitted[c]));
      out.secondary[c] = sums.specular[c] * specular[c];
      out.color[c] = separate ? matte : matte + out.secondary[c];
    }
    out.color[3] = diffuse[3];
    if (litLanes == kAllLanes && separate == program_.hasSecondary) return;
    for (int c = 0; c < 4; ++c) out.color[c] = select(lanesIn(litLanes), out.color[c], color[c]);
    for (Floats& channel : out.secondary)
      channel = select(lanesIn(separate ? litLanes : 0), channel, splat(0.0F));
  }

  HWY_NOINLINE Floats3 reflection(int i) const {
    const Floats3& normal = normal_[i];
    const Floats3 incoming = normalized({world_[i][0], world_[i][1], world_[i][2]});
    const Floats twice = splat(2.0F) * dot3(normal, incoming);
    return {NegMulAdd(normal[0], twice, incoming[0]), NegMulAdd(normal[1], twice, incoming[1]),
            NegMulAdd(normal[2], twice, incoming[2])};
  }

  // OpenGL 1.5, 2.11.4.
  HWY_INLINE void generate(const TexCoordSource& source, int i, Floats4& coords) const {
    for (int c = 0; c < 4; ++c) {
      const TexGenMode mode = source.mode[c];
      if (mode == TexGenMode::ModelLinear || mode == TexGenMode::WorldLinear) {
        coords[c] = dot4(source.plane[c], mode == TexGenMode::ModelLinear ? model_[i] : world_[i]);
      } else if (mode != TexGenMode::Off) {
        Floats3 ray = mode == TexGenMode::Normal ? normal_[i] : reflection(i);
        const int axis = std::min(c, 2);
        if (mode == TexGenMode::Sphere) {
          ray[2] = ray[2] + splat(1.0F);
          ray[axis] = MulAdd(normalized(ray)[axis], splat(0.5F), splat(0.5F));
        }
        coords[c] = ray[axis];
      }
    }
  }

  const Draw& draw_;
  const VertexProgram& program_;
  std::span<const CornerJob> jobs_;
  Each<Lanes<uint32_t>> vertices_;
  Each<Floats4> model_, world_;
  Each<Floats3> normal_;
};

HWY_NOINLINE void shadeVertices(const Draw& draw, std::span<const CornerJob> jobs, bool colors) {
  const VertexShader shader(draw, jobs);
  if (colors) shader.shadeColors();
  shader.shadeCoordinates();
}

}  // namespace

void shadeCorners(const Draw& draw, std::span<const PrimitiveLanes> primitives,
                  ShadedCorners* corners) {
  const VertexProgram& program = *draw.vertex;
  const size_t count = primitives.size();
  const size_t last = cornersOf(shapeOf(draw.mesh.topology)) - 1;
  Each<CornerJob> jobs;
  for (size_t i = 0; i < count; ++i) {
    const CornerInts elements = cornerElements(draw.mesh, primitives[i].numbers);
    for (size_t corner = 0; corner < 3; ++corner)
      jobs[corner * count + i] = {elements[corner], program.twoSided ? primitives[i].back : 0,
                                  &corners[i][corner]};
  }
  const std::span<const CornerJob> all(jobs.data(), (last + 1) * count);
  if (!program.flat) return shadeVertices(draw, all, true);
  shadeVertices(draw, all.last(count), true);
  if (program.hasFog || !program.texCoords.empty())
    shadeVertices(draw, all.first(last * count), false);
  for (ShadedCorners& own : std::span(corners, count))
    for (size_t corner = 0; corner < last; ++corner) {
      own[corner].color = own[last].color;
      own[corner].secondary = own[last].secondary;
    }
}

Floats dotSize(const Draw& draw, const Floats4& model) {
  const DotValue& dot = draw.vertex->dot;
  Floats size = splat(dot.size);
  if (dot.attenuation != DotValue().attenuation) {
    const Floats4 world = transform(draw.world->position, model);
    const Floats squared = dot3(world, world);
    const Floats3 k = splat3(dot.attenuation);
    size = size * inverseSqrt(MulAdd(k[2], squared, MulAdd(k[1], hn::Sqrt(squared), k[0])));
  }
  return clamp(size, dot.minSize, std::min(dot.maxSize, kMaxStrokeWidth));
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
