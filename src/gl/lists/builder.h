// Turns the commands between glNewList and glEndList into a list's entries.
#pragma once

#include <optional>

#include "gl/lists/batch.h"
#include "gl/lists/display_list.h"

namespace helio::gl {

/// Vertices and attributes are logged until a block ends. One that holds nothing else, and whose
/// vertices all have the same attributes, joins a batch. Anything else is kept as the commands
/// that it was, and goes through immediate mode when the list is called.
class ListBuilder {
 public:
  [[gnu::always_inline]] void put(int slot, const Vec4& value) {
    // A long block of separate primitives is as good as several short ones, whose log stays in the
    // first-level cache.
    constexpr size_t kLoggedVertices = 12 * 32;
    if (slot == kPosition && block_ && block_->vertices++ == kLoggedVertices) [[unlikely]]
      splitBlock();
    log_.emplace_back(value, slot);
  }
  void begin(GLenum mode);
  /// As `begin`, for a draw from arrays: inside a primitive, all of it is one error.
  void beginArrays(Topology topology);
  void end();
  void add(Command command, Action action);

  std::vector<ListEntry> finish();

 private:
  struct Setting {
    Setting(const Vec4& value, int slot) : value(value), slot(slot) {}

    Vec4 value;
    int slot;
  };
  struct Block {
    Topology topology;
    size_t start;  ///< In the log.
    size_t vertices = 0;
  };
  struct BlockSurvey {
    BatchFormat format{};
    uint32_t count = 0;
  };

  [[gnu::noinline]] void splitBlock();
  std::optional<BlockSurvey> survey() const;
  void addToBatch(const BlockSurvey& block);
  void closeBatch();
  void addSettings(std::vector<Setting> settings);
  void addBegin(GLenum mode);
  void spill();

  std::vector<ListEntry> entries_;
  std::vector<Setting> log_;
  std::optional<Block> block_;
  bool insideSpilledBlock_ = false;
  BatchBuilder batch_;
  /// What batched blocks have set since the last entry that could change current values.
  CurrentValues values_;
  SlotMask known_ = 0;
};

}  // namespace helio::gl
