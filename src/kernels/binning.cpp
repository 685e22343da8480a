// Positions first: projects a draw, drops what cannot show, and lists the rest by tile.
#include "kernels/assembly.h"
#include "kernels/cluster_culling.h"
#include "kernels/entry_points.h"
#include "kernels/setup.h"
#include "kernels/vertex_shading.h"

HWY_BEFORE_NAMESPACE();
namespace helio::kernels::HWY_NAMESPACE {
namespace {

// Where a vector of primitives lands.
struct Placement {
  Lanes<int32_t> corners, firstTile, moreColumns, moreRows;
  uint32_t lanes = 0, spanning = 0;

  HWY_INLINE void set(const TileGrid& grid, const Box& box, const CornerInts& local, Ints tag) {
    const auto tileOf = [&](Ints pixel)
                            HELIO_INLINE { return hn::ShiftRightSame(pixel, grid.shift); };
    const Ints columns = tileOf(box.x1) - tileOf(box.x0);
    const Ints rows = tileOf(box.y1) - tileOf(box.y0);
    corners = lanesOf(hn::Or3(local[0], hn::ShiftLeft<8>(local[1]), hn::ShiftLeft<16>(local[2])) |
                      hn::ShiftLeft<24>(tag));
    firstTile = lanesOf(tileOf(box.y0) * splat(grid.columns) + tileOf(box.x0));
    moreColumns = lanesOf(columns);
    moreRows = lanesOf(rows);
    spanning = bitsOf((columns | rows) > splat(0));
  }
};

HWY_INLINE Ints faceTags(uint32_t back) { return hn::IfThenElseZero(lanesIn(back), splat(1)); }

// Of the triangles that fit in two by two pixels, those that cover none of their samples.
template <int kSamples>
HWY_INLINE uint32_t missAllSamples(const Corners& corners, const Box& box, uint32_t lanes) {
  lanes &= bitsOf(hn::Max(box.x1 - box.x0, box.y1 - box.y0) < splat(2));
  if (lanes == 0) return 0;
  const Edges edges = triangleEdges(corners, snappedArea(corners));
  const Ints centerX = hn::ShiftLeft<kSubpixelBits>(box.x0) + splat(kHalfPixel);
  const Ints centerY = hn::ShiftLeft<kSubpixelBits>(box.y0) + splat(kHalfPixel);
  // So small a triangle has edge values that floats hold exactly.
  Floats3 a;
  Floats3 b;
  Floats3 start;
  HWY_UNROLL(3)
  for (int i = 0; i < 3; ++i) {
    a[i] = toFloats(edges[i].a);
    b[i] = toFloats(edges[i].b);
    start[i] = MulAdd(a[i], toFloats(centerX - edges[i].x),
                      MulAdd(b[i], toFloats(centerY - edges[i].y), splat(0.5F)));
  }
  Floats allOutside = splat(-1.0F);
  for (int s = 0; s < kSamples; ++s) {
    const float x = kSamples == 1 ? 0 : kSampleX[s] * kPixel / 8.0F;
    const float y = kSamples == 1 ? 0 : kSampleY[s] * kPixel / 8.0F;
    Floats4 outside = splat4(Vec4{});
    HWY_UNROLL(3)
    for (int i = 0; i < 3; ++i) {
      const Floats low =
          kSamples == 1 ? start[i] : MulAdd(a[i], splat(x), MulAdd(b[i], splat(y), start[i]));
      const Floats high = MulAdd(b[i], splat(float{kPixel}), low);
      outside = {outside[0] | low, outside[1] | MulAdd(a[i], splat(float{kPixel}), low),
                 outside[2] | high, outside[3] | MulAdd(a[i], splat(float{kPixel}), high)};
    }
    allOutside = allOutside & (outside[0] & outside[1]) & (outside[2] & outside[3]);
  }
  return lanes & bitsOf(asInts(allOutside) < splat(0));
}

// A sink that treats every shape alike.
class VertexSink : public PrimitiveSink {
 protected:
  ~VertexSink() = default;
  virtual void take(std::initializer_list<const DeviceVertex*> vertices, Face face) = 0;

 private:
  void dot(const DeviceVertex& vertex, Face face) final { take({&vertex}, face); }
  void line(const DeviceVertex& from, const DeviceVertex& to, Face face, bool /*continues*/) final {
    take({&from, &to}, face);
  }
  void triangle(const DeviceVertex& a, const DeviceVertex& b, const DeviceVertex& c, Face face,
                uint8_t /*internalEdges*/) final {
    take({&a, &b, &c}, face);
  }
};

// A repeat's triangles are clipped into the same pieces as the original's, but lit in their own
// way. Each piece is written at one of `places`, which then moves past it.
class RepeatWriter final : public VertexSink {
 public:
  RepeatWriter(const Draw& repeat, Patch** places) : repeat_(repeat), next_(places) {}

 private:
  void take(std::initializer_list<const DeviceVertex*> vertices, Face /*face*/) override {
    ShadedPatchWriter writer(repeat_, *next_);
    for (const DeviceVertex* vertex : vertices) writer.write(*vertex);
    *next_++ += ShadedPatchWriter::sizeOfOne(repeat_);
  }

  const Draw& repeat_;
  Patch** next_;
};

class Binner final : private VertexSink {
 public:
  Binner(const Draw& draw, const BinTarget& target)
      : draw_(draw), raster_(*draw.raster), target_(target) {}

  uint32_t run(uint32_t first, uint32_t end) {
    if (draw_.clusters != nullptr) return binPrepared(first, end);
    for (; first < end && !full(); first += kClusterPrimitives) {
      const uint32_t count = std::min(kClusterPrimitives, end - first);
      draw_.shadedPatches != nullptr ? binShaded(first, count) : binStreams(first, count);
    }
    return std::min(first, end);
  }

 private:
  bool full() const { return target_.list.entries().size() > target_.itemLimit; }

  HWY_NOINLINE uint32_t binPrepared(uint32_t first, uint32_t end) {
    const ClusterCuller culler(draw_);
    const uint32_t endCluster = (end + kClusterPrimitives - 1) / kClusterPrimitives;
    for (uint32_t base = first / kClusterPrimitives; base < endCluster; base += kLanes) {
      const ClusterCuller::Verdict verdict = culler.test(base);
      for (const int lane : SetBits{firstLanes(endCluster - base) & ~verdict.outside}) {
        const uint32_t start = (base + lane) * kClusterPrimitives;
        if (full()) return start;
        binCluster(draw_.clusters->clusters[base + lane], start,
                   std::min(kClusterPrimitives, end - start), (verdict.inside >> lane & 1) != 0);
      }
    }
    return end;
  }

  void binCluster(const Clusters::Cluster& cluster, uint32_t first, uint32_t count, bool inside) {
    const float* x = draw_.clusters->positions.data() + cluster.firstFloat;
    const uint32_t n = cluster.vertexCount;
    projectVertices(n, inside, [&](uint32_t i) HELIO_INLINE -> Floats4 {
      return {load(x + i), load(x + n + i), load(x + 2 * n + i), splat(1.0F)};
    });
    binPatch(first, count, [&](uint32_t i) HELIO_INLINE -> CornerInts {
      return {load(&cluster.corners[0][i]), load(&cluster.corners[1][i]),
              load(&cluster.corners[2][i])};
    });
  }

  // Unprepared geometry is projected element by element. Fans and loops also need element 0.
  HWY_NOINLINE void binStreams(uint32_t first, uint32_t count) {
    const Mesh& mesh = draw_.mesh;
    const bool needsFirst = mesh.topology == Topology::LineLoop ||
                            mesh.topology == Topology::TriangleFan ||
                            mesh.topology == Topology::Polygon;
    const uint32_t lowest = elementsBefore(mesh.topology, first);
    const uint32_t highest =
        std::min(elementsBefore(mesh.topology, first + count) + 2, mesh.count) - 1;
    const uint32_t n = std::min(highest - lowest + 1, kClusterVertices);
    projectVertices(n + (needsFirst ? 1 : 0), false, [&](uint32_t i) HELIO_INLINE {
      const Ints local = splat(i) + laneNumbers();
      const Ints elements = hn::IfThenElseZero(local < splat(n), local + splat(lowest));
      return fetch(mesh.streams[0], verticesOf(mesh, elements));
    });
    binPatch(first, count, [&](uint32_t i) HELIO_INLINE {
      CornerInts local = cornerElements(mesh, primitivesFrom(first + i));
      for (Ints& corner : local)
        corner = select(corner < splat(lowest), splat(n), corner - splat(lowest));
      return local;
    });
  }

  HWY_INLINE Ints primitivesFrom(uint32_t first) const {
    return hn::Min(splat(first) + laneNumbers(), splat(draw_.primitives - 1));
  }

  template <class ModelAt>
  HWY_INLINE void projectVertices(uint32_t count, bool inside, const ModelAt& modelAt) {
    const size_t padded = (count + kLanes - 1) / kLanes * size_t{kLanes};
    patch_ = new (target_.arena.allocate<Patch>(1 + padded)) Patch{&draw_};
    vertices_ = reinterpret_cast<Vec4*>(patch_ + 1);
    const Matrix4 matrix = *draw_.modelToClip;
    const ViewProgram view = *draw_.view;
    Ints anyCode = splat(0);
    for (uint32_t i = 0; i < count; i += kLanes) {
      const Floats4 model = modelAt(i);
      const Floats4 clip = transform(matrix, model);
      scatter4(project(view, clip), vertices_ + i);
      if (inside) continue;
      const Ints code = draw_.clipPlanes.empty() && allInPlainView(view, clip)
                            ? splat(0)
                            : outcodeOf(draw_, model, clip);
      store(code, &outcodes_[i]);
      anyCode = anyCode | code;
    }
    patchIsInside_ = hn::AllTrue(kInts, anyCode == splat(0));
  }

  template <class CornersAt>
  HWY_INLINE void binPatch(uint32_t first, uint32_t count, const CornersAt& cornersAt) {
    const size_t usedBefore = target_.arena.usedBytes();
    const size_t itemsBefore = target_.list.entries().size();
    for (uint32_t i = 0; i < count; i += kLanes)
      binLanes(first + i, firstLanes(count - i), cornersAt(i));
    if (target_.list.entries().size() == itemsBefore && target_.arena.usedBytes() == usedBefore)
      target_.arena.undo(patch_);
  }

  HWY_INLINE void binLanes(uint32_t first, uint32_t lanes, const CornerInts& local) {
    const std::array<Lanes<int32_t>, 3> index = {spilled(local[0]), spilled(local[1]),
                                                 spilled(local[2])};
    uint32_t crossing = 0;
    if (!patchIsInside_) {
      const auto codes = [&](int corner) HELIO_INLINE {
        return gather([&](int lane) { return &outcodes_[index[corner][lane]]; });
      };
      const ClipVerdict verdict({codes(0), codes(1), codes(2)});
      crossing = raster_.shape == Shape::Dot ? 0 : lanes & verdict.crossing;
      lanes &= verdict.inside;
      if ((lanes | crossing) == 0) return;
    }
    const Shape shape = shapeOf(draw_.mesh.topology);
    Corners corners;
    corners.readPlaces(shape,
                       [&](int corner, int lane) { return vertices_ + index[corner][lane]; });
    if (shape != raster_.shape) return binOutlines(first, lanes, crossing, corners, local);
    uint32_t back = 0;
    if (shape == Shape::Triangle) {
      const Floats area = snappedArea(corners);
      back = backFaces(*draw_.view, area);
      lanes &= drawnFaces(*draw_.view, back) & ~bitsOf(area == splat(0.0F));
    } else if (shape == Shape::Line && draw_.mesh.find(kFlags) != nullptr) {
      lanes &= bitsOf(hn::TestBit(edgesOf(first, 0), splat(1)));
    }
    if ((lanes | crossing) == 0) return;
    Placement placement;
    place(corners, splat(raster_.width), local, faceTags(back), lanes, placement);
    inOrder(first, placement.lanes, crossing,
            [&](uint32_t some) HELIO_INLINE { list(patch_, 0, first, placement, some); });
  }

  HWY_NOINLINE Ints edgesOf(uint32_t first, uint32_t back) const {
    const ViewProgram& view = *draw_.view;
    const auto byFace = [&](const std::array<uint32_t, 2>& values) HELIO_INLINE {
      return select(lanesIn(back), splat(values[kBack]), splat(values[kFront]));
    };
    return drawnEdges(draw_.mesh, primitivesFrom(first), byFace(view.flagMask),
                      byFace(view.expectedFlags));
  }

  HWY_NOINLINE void binOutlines(uint32_t first, uint32_t lanes, uint32_t crossing,
                                const Corners& corners, const CornerInts& local) {
    const ViewProgram& view = *draw_.view;
    if (view.hasOffset()) return assembleLanes(draw_, first, lanes | crossing, *this);
    const uint32_t back = backFaces(view, snappedArea(corners));
    lanes &= drawnFaces(*draw_.view, back);
    const Ints drawn = edgesOf(first, back);
    std::array<Placement, 3> edges;
    for (int edge = 0; edge < 3; ++edge) {
      const int next = (edge + 1) % 3;
      Corners ends;
      ends.set(0, corners.at[edge]);
      ends.set(1, corners.at[next]);
      place(ends, splat(0), {local[edge], local[next], local[next]},
            faceTags(back) + splat(2 * edge), lanes & bitsOf(hn::TestBit(drawn, splat(1 << edge))),
            edges[edge]);
    }
    const Lanes<int32_t> drawnByLane = lanesOf(drawn);
    inOrder(first, lanes, crossing, [&](uint32_t some) HELIO_INLINE {
      for (const int lane : SetBits{some}) {
        int edge = firstOutlineEdge(drawnByLane[lane]);
        for (int step = 0; step < 3; ++step, edge = edge == 2 ? 0 : edge + 1)
          list(patch_, 0, first, edges[edge], edges[edge].lanes & 1U << lane);
      }
    });
  }

  HWY_NOINLINE void clip(uint32_t first, uint32_t lanes) {
    repeatPatches_.clear();
    assembleLanes(draw_, first, lanes, *this);
    for (const Draw* repeat : draw_.repeats) {
      RepeatWriter writer(*repeat, repeatPatches_.data());
      assembleLanes(*repeat, first, lanes, writer);
    }
  }

  // Lists the `plain` lanes and clips the `crossing` ones, keeping them in order.
  template <class ListLanes>
  HWY_INLINE void inOrder(uint32_t first, uint32_t plain, uint32_t crossing,
                          const ListLanes& listLanes) {
    const auto below = [](uint32_t lanes) { return ~lanes & (lanes - 1); };
    for (;;) {
      listLanes(plain & below(crossing));
      if (crossing == 0) [[likely]]
        return;
      plain &= ~below(crossing);
      clip(first, crossing & below(plain));
      crossing &= ~below(plain);
    }
  }

  HWY_INLINE void place(const Corners& corners, Ints dotSize, const CornerInts& local, Ints tag,
                        uint32_t lanes, Placement& placement) const {
    const Box whole = boxOf(raster_, corners, dotSize);
    const Box box = whole.clippedTo(raster_.clip);
    placement.lanes = lanes & ~box.emptyLanes();
    if (raster_.shape == Shape::Triangle)
      placement.lanes &=
          ~(raster_.multisample ? missAllSamples<kMaxSamples>(corners, whole, placement.lanes)
                                : missAllSamples<1>(corners, whole, placement.lanes));
    if (placement.lanes != 0) placement.set(target_.grid, box, local, tag);
  }

  // Lane n is primitive `first + n`, in the patch `n * patchStep` after `patch`.
  HWY_INLINE void list(const Patch* patch, size_t patchStep, uint32_t first,
                       const Placement& placement, uint32_t lanes) {
    // In place: an item put together on the stack would be read back before it had landed.
    const auto write = [&](ItemList::Entry& entry, int lane) HELIO_INLINE {
      entry.item.patch = patch + lane * patchStep;
      std::memcpy(reinterpret_cast<std::byte*>(&entry.item) + offsetof(Item, corners),
                  &placement.corners[lane], 4);
      entry.item.primitive = first + lane;
      entry.tile = placement.firstTile[lane];
    };
    ItemList::Entry* next = target_.list.room(2 * kLanes);
    for (const int lane : SetBits{lanes}) {
      ItemList::Entry& entry = *next++;
      write(entry, lane);
      if ((placement.spanning >> lane & 1) == 0) [[likely]]
        continue;
      const int columns = placement.moreColumns[lane] + 1;
      const int rows = placement.moreRows[lane] + 1;
      if (columns * rows == 2) {
        ItemList::Entry& second = *next++;
        write(second, lane);
        second.tile += rows == 2 ? target_.grid.columns : 1;
        continue;
      }
      target_.list.commit(next - 1);
      listSpanning(entry, columns, rows);
      next = target_.list.room(2 * kLanes);
    }
    target_.list.commit(next);
  }

  HWY_NOINLINE void listSpanning(ItemList::Entry first, int columns, int rows) {
    auto [item, firstTile] = first;
    const TileGrid& grid = target_.grid;
    ItemList::Entry* next = target_.list.room(columns * rows);
    const bool trims =
        std::min(columns, rows) > 1 && columns * rows > 4 && raster_.shape != Shape::Dot;
    for (int row = 0; row < rows; ++row, firstTile += grid.columns) {
      const auto [first, end] =
          trims ? columnsReached(item, grid.area(firstTile), columns) : std::pair(0, columns);
      for (int column = first; column < end; ++column) *next++ = {item, firstTile + column};
    }
    target_.list.commit(next);
  }

  // Of a row of tiles that starts with `tile`, those that the item comes near.
  HWY_NOINLINE std::pair<int, int> columnsReached(const Item& item, const Rect& tile,
                                                  int columns) const {
    const float margin = 2 + (raster_.shape == Shape::Line ? static_cast<float>(raster_.width) : 0);
    const float low = static_cast<float>(tile.y0) - margin;
    const float high = static_cast<float>(tile.y1) + margin;
    float left = kHighestCoordinate;
    float right = kLowestCoordinate;
    const int corners = cornersOf(raster_.shape);
    auto from = loadAt<Vec2>(item.vertex(corners - 1));
    for (int corner = 0; corner < corners; ++corner) {
      const auto to = loadAt<Vec2>(item.vertex(corner));
      if (std::max(from[1], to[1]) >= low && std::min(from[1], to[1]) <= high) {
        const float slope = from[1] != to[1] ? (to[0] - from[0]) / (to[1] - from[1]) : 0;
        for (const Vec2& end : {from, to}) {
          const float x = end[0] + (std::clamp(end[1], low, high) - end[1]) * slope;
          left = std::min(left, x);
          right = std::max(right, x);
        }
      }
      from = to;
    }
    const auto column = [&](float x) {
      return (static_cast<int>(x) >> target_.grid.shift) - (tile.x0 >> target_.grid.shift);
    };
    return {std::max(column(left - margin), 0), std::min(column(right + margin) + 1, columns)};
  }

  // Separate LI-2 primitives, from anywhere: nothing about their coordinates is assumed.
  HWY_NOINLINE void binShaded(const Patch* patches, uint32_t count, Face face) {
    const size_t size = ShadedPatchWriter::sizeOfOne(draw_);
    const Ints steps = splat(deviceVertexSteps(draw_.fragment->units));
    const size_t step = hn::GetLane(steps);
    for (uint32_t i = 0; i < count; i += kLanes) {
      const auto patchOf = [&](int lane) {
        return patches + size * std::min<size_t>(i + lane, count - 1);
      };
      Corners corners;
      corners.readPlaces(raster_.shape, [&](int corner, int lane) {
        return patchOf(lane)->vertex(corner * step);
      });
      uint32_t lanes = firstLanes(count - i) & inRange(corners);
      if (raster_.shape == Shape::Triangle) lanes &= ~bitsOf(snappedArea(corners) == splat(0.0F));
      const Ints dotSize =
          gather([&](int lane) { return patchOf(lane)->vertex(0) + offsetof(DeviceVertex, size); });
      Placement placement;
      place(corners, wholeDotSize(asFloats(dotSize)), {splat(0), steps, steps + steps},
            splat(face | Item::kShaded), lanes, placement);
      list(patches + size * i, size, 0, placement, placement.lanes);
    }
  }

  void binShaded(uint32_t first, uint32_t count) {
    binShaded(draw_.shadedPatches + first * ShadedPatchWriter::sizeOfOne(draw_), count,
              draw_.deviceFace);
  }

  void take(std::initializer_list<const DeviceVertex*> vertices, Face face) override {
    const size_t ownSize = ShadedPatchWriter::sizeOfOne(draw_);
    size_t size = ownSize;
    for (const Draw* repeat : draw_.repeats) size += ShadedPatchWriter::sizeOfOne(*repeat);
    Patch* patch = target_.arena.allocate<Patch>(size);
    if (size != ownSize) repeatPatches_.push_back(patch + ownSize);
    ShadedPatchWriter writer(draw_, patch);
    for (const DeviceVertex* vertex : vertices) writer.write(*vertex);
    binShaded(patch, 1, face);
  }

  const Draw& draw_;
  const RasterProgram& raster_;
  const BinTarget& target_;
  Patch* patch_ = nullptr;
  Vec4* vertices_ = nullptr;
  bool patchIsInside_ = false;
  std::vector<Patch*> repeatPatches_;
  std::array<int32_t, kClusterVertices + kLanes> outcodes_;
};

}  // namespace

uint32_t bin(const Draw& draw, uint32_t first, uint32_t end, const BinTarget& target) {
  return Binner(draw, target).run(first, end);
}

}  // namespace helio::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
