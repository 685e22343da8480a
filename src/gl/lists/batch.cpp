#include "gl/lists/batch.h"

#include "gl/formats/commit.h"

namespace helio::gl {
namespace {

/// Bounds the memory that compiling needs beyond the list itself, so that it stays in cache.
constexpr uint32_t kBatchVertices = 1 << 15;

/// Calls `emit` with the vertices of each line or triangle of a run. The one that colours it when
/// shading is flat comes last.
template <class Emit>
void forEachSimplex(const BatchRun& run, const Emit& emit) {
  const uint32_t first = run.first, end = first + run.count;
  const auto quad = [&](uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    emit({a, b, d, b, c, d});
  };
  switch (run.topology) {
    case Topology::LineLoop:
    case Topology::LineStrip:
      for (uint32_t i = first + 1; i < end; ++i) emit({i - 1, i});
      if (run.topology == Topology::LineLoop) emit({end - 1, first});
      break;
    case Topology::TriangleStrip:
      for (uint32_t i = first + 2, odd = 0; i < end; ++i, odd ^= 1)
        emit({i - 2 + odd, i - 1 - odd, i});
      break;
    case Topology::TriangleFan:
      for (uint32_t i = first + 2; i < end; ++i) emit({first, i - 1, i});
      break;
    case Topology::Polygon:
      for (uint32_t i = first + 2; i < end; ++i) emit({i - 1, i, first});
      break;
    case Topology::Quads:
      for (uint32_t i = first; i < end; i += 4) quad(i, i + 1, i + 2, i + 3);
      break;
    case Topology::QuadStrip:
      for (uint32_t i = first + 2; i < end; i += 2) quad(i, i - 2, i - 1, i + 1);
      break;
    default:
      for (uint32_t i = first; i < end; ++i) emit({i});
  }
}

struct Batch {
  void operator()(GlContext& gl) const {
    if (!gl.prepareToDraw()) return;
    const bool lines = shapeOf(runs[0].topology) == Shape::Lines;
    if (indexCount > 0 && (lines ? lineStartsAreUnseen(gl) : polygonEdgesAreUnseen(gl))) {
      const Topology topology = lines ? Topology::Lines : Topology::Triangles;
      const Indices indices = {buffer->bytes().data(), buffer.get()};
      return prepare(gl, topology, 0).submit(topology, indexCount, vertexCount, indices);
    }
    for (const BatchRun& run : runs)
      prepare(gl, run.topology, run.first).submit(run.topology, run.count, run.count);
  }

  Draw prepare(GlContext& gl, Topology topology, size_t first) const {
    Draw draw(gl, usableSlots(gl, topology));
    for (Stream stream : streams) {
      stream.data += first * stream.stride;
      draw.add(stream);
    }
    return draw;
  }

  std::shared_ptr<Buffer> buffer;  ///< The indices, then each stream.
  std::vector<Stream> streams;
  std::vector<BatchRun> runs;
  uint32_t vertexCount = 0;
  uint32_t indexCount = 0;  ///< Of all runs as separate lines or triangles; 0 if there is one run.
};

bool isConstantColumn(const std::vector<float>& column, size_t size, size_t count) {
  return std::memcmp(column.data(), column.data() + size, (count - 1) * size * sizeof(float)) == 0;
}

}  // namespace

bool BatchBuilder::accepts(Topology topology, const BatchFormat& format) const {
  if (empty()) return true;
  for (size_t slot = 0; slot < format.size(); ++slot)
    if (format[slot] > format_[slot]) return false;
  return shapeOf(topology) == shapeOf(runs_[0].topology) && count_ < kBatchVertices;
}

void BatchBuilder::addBlock(Topology topology, const BatchFormat& format, uint32_t count) {
  if (empty()) {
    format_ = format;
    slots_ = 0;
    for (int slot = 0; slot < kMaterial0; ++slot) slots_ |= format[slot] ? slotBit(slot) : 0;
  }
  // Values are copied four floats at a time.
  forEachBit(slots_, [&](int slot) {
    const size_t needed = (size_t{count_} + count) * format_[slot] + 4;
    if (columns_[slot].size() < needed) columns_[slot].resize(needed);
  });
  if (!empty() && runs_.back().topology == topology && isIndependent(topology)) {
    runs_.back().count += count;
  } else {
    runs_.push_back({topology, count_, count});
  }
}

Action BatchBuilder::finish() {
  Batch batch{.runs = std::exchange(runs_, {}), .vertexCount = std::exchange(count_, 0)};
  const auto forEachIndexGroup = [&](const auto& emit) {
    if (batch.runs.size() == 1) return;
    for (const BatchRun& run : batch.runs) forEachSimplex(run, emit);
  };
  forEachIndexGroup(
      [&](std::initializer_list<uint32_t> group) { batch.indexCount += group.size(); });

  std::array<size_t, kMaterial0> columnBytes{};
  size_t bytes = size_t{batch.indexCount} * sizeof(uint32_t);
  forEachBit(slots_, [&](int slot) {
    const size_t size = format_[slot];
    const bool constant =
        slot != kPosition && isConstantColumn(columns_[slot], size, batch.vertexCount);
    batch.streams.push_back(floatStream(slot, nullptr, constant ? 0 : size * sizeof(float), size));
    bytes += columnBytes[slot] = (constant ? 1 : batch.vertexCount) * size * sizeof(float);
  });

  batch.buffer = std::make_shared<Buffer>(bytes);
  commitPages(batch.buffer->bytes());
  std::byte* out = batch.buffer->bytes().data();
  const auto append = [&](const void* data, size_t size) {
    std::memcpy(out, data, size);
    out += size;
  };
  forEachIndexGroup([&](std::initializer_list<uint32_t> group) {
    append(group.begin(), group.size() * sizeof(uint32_t));
  });
  for (Stream& stream : batch.streams) {
    stream.data = out;
    stream.buffer = batch.buffer.get();
    append(columns_[stream.slot].data(), columnBytes[stream.slot]);
  }
  return batch;
}

}  // namespace helio::gl
