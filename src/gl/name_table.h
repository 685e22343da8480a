// The names of one kind of object. Any thread may use a table; a range of names costs no memory.
#pragma once

#include <GL/gl.h>

#include <array>
#include <atomic>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>

namespace helio::gl {

struct NamedObject {
  GLuint name = 0;
  std::string label;  ///< KHR_debug.
};

template <class Object>
GLuint nameOf(const std::shared_ptr<Object>& object) {
  return object ? object->name : 0;
}

class NameTableBase {
 public:
  /// The first of `count` consecutive names, now in use but with no objects; 0 if there are none.
  GLuint reserve(GLuint count);
  /// Fills `names` as glGenTextures does. Throws `std::bad_alloc` if the names have run out.
  void generate(GLsizei count, GLuint* names);
  /// Whether the name is reserved or has an object.
  bool inUse(GLuint name) const;
  /// Frees the names from `first` on. Their objects live for as long as something else holds them.
  void erase(GLuint first, GLuint count = 1);
  /// Grows whenever a name loses its object.
  uint64_t generation() const { return generation_.load(std::memory_order_acquire); }

 protected:
  using Pointer = std::shared_ptr<void>;

  Pointer find(GLuint name) const;
  Pointer insert(GLuint name, Pointer object, bool replace);

 private:
  void markUsed(uint64_t first, uint64_t end);
  void markFree(uint64_t first, uint64_t end);
  uint64_t findGap(uint64_t from, uint64_t count) const;

  std::map<uint64_t, uint64_t> used_;  ///< From the first name of a run to one past its last.
  std::map<GLuint, Pointer> objects_;
  uint64_t next_ = 1;
  std::atomic<uint64_t> generation_ = 0;
};

template <class Object>
class NameTable : public NameTableBase {
 public:
  std::shared_ptr<Object> find(GLuint name) const {
    return std::static_pointer_cast<Object>(NameTableBase::find(name));
  }
  /// Gives the name this object unless it has one, and returns the one that it has now.
  std::shared_ptr<Object> add(GLuint name, std::shared_ptr<Object> object) {
    return std::static_pointer_cast<Object>(insert(name, std::move(object), false));
  }
  void replace(GLuint name, std::shared_ptr<Object> object) {
    insert(name, std::move(object), true);
  }
};

/// One context's view of a table, which finds a name again with no lock.
template <class Object>
class NameCache {
 public:
  explicit NameCache(const NameTable<Object>& table) : table_(table) {}

  /// Forgets every object if a name has lost its own. Call it after erasing, to free memory.
  void refresh() {
    if (table_.generation() != generation_) [[unlikely]]
      forget();
  }

  /// The object, or null. It stays alive until `refresh`, and may be out of date without one.
  const std::shared_ptr<Object>& find(GLuint name) {
    const Entry* recent = recent_[name % recent_.size()];
    return recent && recent->first == name ? recent->second : findSlowly(name);
  }

 private:
  using Entry = std::pair<const GLuint, std::shared_ptr<Object>>;

  [[gnu::noinline]] void forget() {
    generation_ = table_.generation();
    recent_.fill(nullptr);
    objects_ = decltype(objects_)();  // Clearing would keep, and sweep, every bucket.
  }

  [[gnu::noinline]] const std::shared_ptr<Object>& findSlowly(GLuint name) {
    auto known = objects_.find(name);
    if (known == objects_.end()) {
      auto object = table_.find(name);
      if (!object) return none_;
      known = objects_.emplace(name, std::move(object)).first;
    }
    recent_[name % recent_.size()] = &*known;
    return known->second;
  }

  const NameTable<Object>& table_;
  uint64_t generation_ = 0;
  std::unordered_map<GLuint, std::shared_ptr<Object>> objects_;
  std::array<const Entry*, 64> recent_{};  ///< Spares the hash map's division and its chains.
  const std::shared_ptr<Object> none_;
};

}  // namespace helio::gl
