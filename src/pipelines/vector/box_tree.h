// Finds the boxes that a shape may meet, however unevenly they are spread.
#pragma once

#include "convex.h"

namespace helio::vector {

class BoxTree {
 public:
  struct Entry {
    Box box;
    uint32_t id = 0;
  };

  BoxTree() = default;
  explicit BoxTree(std::vector<Entry> entries);

  /// Replaces the contents of `ids`, in no particular order.
  void find(ConvexView shape, std::vector<uint32_t>& ids) const;
  void find(const Box& box, std::vector<uint32_t>& ids) const;

 private:
  /// In depth-first order. Only a leaf has entries.
  struct Node {
    Box box;
    uint32_t first = 0, count = 0;
    uint32_t afterSubtree = 0;
  };

  void build(uint32_t first, uint32_t count);
  template <class Misses>
  void findUnless(const Box& box, const Misses& misses, std::vector<uint32_t>& ids) const;

  std::vector<Entry> entries_;
  std::vector<Node> nodes_;
};

}  // namespace helio::vector
