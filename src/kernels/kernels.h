// What the pipelines may ask of the kernels.
#pragma once

#include "kernels/arena.h"
#include "kernels/draw.h"
#include "kernels/simd_target.h"

namespace helio::kernels {

/// Takes the lit and clipped primitives of a draw, in order.
class PrimitiveSink {
 public:
  virtual void dot(const DeviceVertex& vertex, Face face) = 0;
  /// `continues` is false for the first segment of a polyline or of a polygon's boundary.
  virtual void line(const DeviceVertex& from, const DeviceVertex& to, Face face,
                    bool continues) = 0;
  /// `internalEdges` is as in `DeviceTriangles`, if the view `marksInternalEdges`.
  virtual void triangle(const DeviceVertex& a, const DeviceVertex& b, const DeviceVertex& c,
                        Face face, uint8_t internalEdges) = 0;

 protected:
  ~PrimitiveSink() = default;
};

/// Items in drawing order, each with a tile that it may touch.
class ItemList {
 public:
  struct Entry {
    Item item;
    uint32_t tile;
  };

  /// Where the next `count` entries may be written; `commit` then says where they ended.
  Entry* room(size_t count) {
    if (static_cast<ptrdiff_t>(count) > limit_ - next_) [[unlikely]]
      grow(count);
    return next_;
  }
  void commit(Entry* end) { next_ = end; }
  void clear() { next_ = entries_.get(); }
  std::span<const Entry> entries() const { return {entries_.get(), next_}; }

 private:
  [[gnu::noinline]] void grow(size_t count) {
    const size_t capacity = std::max<size_t>(4 * entries().size() + count, 40);
    auto larger = std::make_unique_for_overwrite<Entry[]>(capacity);
    next_ = std::copy(entries_.get(), next_, larger.get());
    limit_ = larger.get() + capacity;
    entries_ = std::move(larger);
  }

  std::unique_ptr<Entry[]> entries_;
  Entry* next_ = nullptr;
  Entry* limit_ = nullptr;
};

struct BinTarget {
  TileGrid grid;
  Arena& arena;
  ItemList& list;
  size_t itemLimit;  ///< Binning stops soon after the list grows past this.
};

/// A depth image that has been recorded, but not rendered. Sampling it works out only the texels
/// that are read, with the result that rendering would give.
class DeferredDepth {
 public:
  struct Region;
  struct Occluders;

  /// Draws are binned by regions, each of several tiles.
  static constexpr int kRegionShift = 8;

  /// Some of the draws, binned.
  struct Layer {
    const ItemRun* const* bins = nullptr;
    std::atomic<Region*>* regions = nullptr;  ///< Filled in by whichever thread first asks.

    /// Of the crowded tiles: how many have been searched, and how many of those later rendered.
    alignas(64) std::atomic<int> tilesSearched = 0;
    std::atomic<int> tilesRendered = 0;
  };

  TileGrid regions;
  float clearValue = 1;
  /// That of every draw's depth test, or 0 if they differ.
  unsigned direction = 0;
  /// If set, these draws are not in `binned`.
  Occluders* occluders = nullptr;
  Layer binned;

  /// Thread-safe, as is `make`.
  virtual Layer& binnedOccluders() = 0;

  /// Aligned to 64 bytes. They last as long as this does.
  template <class T>
  T* make(size_t count = 1) {
    auto* values = static_cast<T*>(allocate(sizeof(T) * count));
    std::uninitialized_default_construct_n(values, count);
    return values;
  }

 protected:
  ~DeferredDepth() = default;
  virtual void* allocate(size_t bytes) = 0;
};

/// A draw into a `DeferredDepth`, with its mesh's tree if it has one.
struct Caster {
  const Draw* draw;
  const TriangleTree* tree;
};

/// One thread's working memory for the pixel kernels; too much to ask of a program's stack.
struct alignas(64) Scratch {
  std::array<std::byte, size_t{1} << 20> bytes;

  template <class T>
  T& as() {
    static_assert(sizeof(T) <= sizeof bytes && std::is_trivially_destructible_v<T>);
    return *new (bytes.data()) T;
  }
};

using SpanSink = void (*)(void* closure, std::span<Span> spans);

struct Kernels {
  /// LI-1 to LI-2.
  void (*assemble)(const Draw& draw, PrimitiveSink& sink);
  Clusters (*buildClusters)(const Mesh& mesh);
  TriangleTree (*buildTree)(const Clusters& clusters, uint32_t count);
  /// Makes the image's occluders of the casters that suit, and takes the tree from the others.
  void (*indexOccluders)(DeferredDepth& image, std::span<Caster> casters);
  /// Bins primitives `first` up to `end`, and returns where it stopped. All three are multiples of
  /// `kClusterPrimitives`, or the draw's end.
  uint32_t (*bin)(const Draw& draw, uint32_t first, uint32_t end, const BinTarget& target);
  void (*renderTile)(const TileTarget& target, const Rect& tile, const ItemRun* bin,
                     Scratch& scratch);
  /// LI-2 to LI-3: the part of one item that lies in one tile.
  void (*emitSpans)(const Item& item, const Rect& tile, int samples, Scratch& scratch,
                    SpanSink sink, void* closure);
  void (*mergeSpan)(const TargetMemory& target, const TestProgram& tests, const BlendProgram& blend,
                    const Span& span);
  /// Averages four rows of colour samples.
  void (*resolveRow)(const std::array<const Rgba8*, 4>& samples, Rgba8* to, int count);
};

inline const Kernels& kernels() { return activeKernels<Kernels>(); }

}  // namespace helio::kernels
