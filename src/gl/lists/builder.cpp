#include "gl/lists/builder.h"

namespace helio::gl {

void ListBuilder::splitBlock() {
  const Topology topology = block_->topology;
  if (!isIndependent(topology)) return;
  end();
  beginArrays(topology);
  block_->vertices = 1;  // The one that is about to be logged.
}

void ListBuilder::begin(GLenum mode) {
  if (isPrimitiveMode(mode) && !block_ && !insideSpilledBlock_)
    return beginArrays(static_cast<Topology>(mode));
  spill();
  addBegin(mode);
}

void ListBuilder::beginArrays(Topology topology) {
  const auto isVertex = [](const Setting& setting) { return setting.slot == kPosition; };
  if (block_ || std::any_of(log_.begin(), log_.end(), isVertex)) spill();
  block_ = {topology, log_.size()};
}

void ListBuilder::end() {
  if (const auto block = block_ ? survey() : std::nullopt) return addToBatch(*block);
  add(Command::End, [](GlContext& gl) { gl.executeTable->End(); });
  insideSpilledBlock_ = false;
}

void ListBuilder::add(Command command, Action action) {
  spill();
  entries_.push_back({command, std::move(action)});
}

std::vector<ListEntry> ListBuilder::finish() {
  spill();
  entries_.shrink_to_fit();
  return std::move(entries_);
}

/// Nothing if an attribute starts after the first vertex, which would then take the value that is
/// current when the list is called.
std::optional<ListBuilder::BlockSurvey> ListBuilder::survey() const {
  BlockSurvey block;
  BatchFormat sizes{};
  forEachBit(known_ & (slotBit(kMaterial0) - 1),
             [&](int slot) { sizes[slot] = sizeNeeded(slot, values_[slot]); });
  bool late = false, grown = true;
  for (const auto& [value, slot] : log_) {
    if (slot >= kMaterial0) continue;
    if (const int size = sizeNeeded(slot, value); size > sizes[slot]) {
      late |= block.count > 0 && sizes[slot] == 0;
      sizes[slot] = size;
      grown = true;
    }
    if (slot != kPosition) continue;
    if (late) return {};
    if (std::exchange(grown, false)) block.format = sizes;
    ++block.count;
  }
  block.count = wholePrimitives(block_->topology, block.count);
  // An empty block draws nothing, but inside another it is an error all the same.
  return block.count > 0 ? std::optional(block) : std::nullopt;
}

void ListBuilder::addToBatch(const BlockSurvey& block) {
  if (!batch_.accepts(block_->topology, block.format)) closeBatch();
  batch_.addBlock(block_->topology, block.format, block.count);
  uint32_t left = block.count;
  for (const auto& [value, slot] : log_) {
    values_[slot] = value;
    if (slot != kPosition) {
      known_ |= slotBit(slot);
    } else if (left > 0) {
      batch_.addVertex(values_);
      --left;
    }
  }
  log_.clear();
  block_.reset();
}

void ListBuilder::closeBatch() {
  if (!batch_.empty()) entries_.push_back({Command::Begin, batch_.finish()});
}

void ListBuilder::addSettings(std::vector<Setting> settings) {
  if (settings.empty()) return;
  entries_.push_back({Command::Vertex4f, [settings = std::move(settings)](GlContext& gl) {
                        for (const auto& [value, slot] : settings) gl.put(slot, value);
                      }});
}

void ListBuilder::addBegin(GLenum mode) {
  entries_.push_back({Command::Begin, [mode](GlContext& gl) { gl::begin(gl, mode); }});
  insideSpilledBlock_ |= isPrimitiveMode(mode);
}

/// Makes entries of all that is pending.
void ListBuilder::spill() {
  closeBatch();
  const auto blockStart = block_ ? log_.begin() + block_->start : log_.end();
  std::vector<Setting> before;
  forEachBit(known_, [&](int slot) { before.emplace_back(values_[slot], slot); });
  before.insert(before.end(), log_.begin(), blockStart);
  addSettings(std::move(before));
  if (block_) {
    addBegin(static_cast<GLenum>(block_->topology));
    addSettings({blockStart, log_.end()});
  }
  log_.clear();
  block_.reset();
  known_ = 0;
}

}  // namespace helio::gl
