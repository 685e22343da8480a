// One row describes an attribute to set, get, push and pop, and to their checks and messages.
#pragma once

#include <cmath>
#include <cstddef>

#include "xgl/object.h"

namespace helio::xgl {

/// The values that a number may have, or the lengths that an array may have.
struct Limits {
  double min = -FLT_MAX, max = FLT_MAX;
};

inline constexpr Limits kNotNegative = {0, FLT_MAX};
constexpr Limits upTo(double max) { return {0, max}; }

struct AttributeSpec {
  using Query = void (*)(XglObject& object, void* value);

  Xgl_attribute id = XGL_UNUSED;
  const char* name = "";
  unsigned effects = 0;  ///< For the object's `apply`.
  Limits limits;
  size_t offset = 0;  ///< Into the object's settings.
  void (*read)(void* field, Arguments& arguments, const Limits& limits) = nullptr;
  void (*write)(const void* field, void* value) = nullptr;
  void (*copy)(void* to, const void* from) = nullptr;
  Query query = nullptr;  ///< Takes the place of `write`.

  void* field(void* settings) const { return static_cast<std::byte*>(settings) + offset; }
  const void* field(const void* settings) const { return field(const_cast<void*>(settings)); }
  AttributeSpec answeredBy(Query answer) const {
    AttributeSpec spec = *this;
    spec.query = answer;
    return spec;
  }
};

inline void copyAttributes(const AttributeRows& rows, void* to, const void* from) {
  for (const AttributeSpec* spec : rows) spec->copy(spec->field(to), spec->field(from));
}

/// Tables are made on first use and never destroyed.
class AttributeTable {
 public:
  /// The rows that every object has are added, and those of `base` that `rows` do not replace.
  explicit AttributeTable(std::span<const AttributeSpec> rows,
                          const AttributeTable* base = nullptr);
  AttributeTable(std::initializer_list<AttributeSpec> rows, const AttributeTable* base = nullptr)
      : AttributeTable(std::span(rows.begin(), rows.size()), base) {}

  const AttributeSpec* find(Xgl_attribute attribute) const;
  std::span<const AttributeSpec> rows() const { return rows_; }

 private:
  std::vector<AttributeSpec> rows_;
};

template <class Codec, class Field>
AttributeSpec makeRow(Xgl_attribute id, const char* name, size_t offset, unsigned effects = 0,
                      Limits limits = {}) {
  using Value = typename Codec::Value;
  static_assert(std::is_same_v<std::remove_reference_t<Field>, Value>);
  return {id,
          name,
          effects,
          limits,
          offset,
          [](void* field, Arguments& arguments, const Limits& allowed) {
            Codec::read(*static_cast<Value*>(field), arguments, allowed);
          },
          [](const void* field, void* value) {
            Codec::write(*static_cast<const Value*>(field), value);
          },
          [](void* to, const void* from) {
            Codec::copy(*static_cast<Value*>(to), *static_cast<const Value*>(from));
          }};
}

template <class Owner, class Answer>
AttributeSpec::Query queryOf(Answer /*answer*/) {
  return
      [](XglObject& object, void* value) { store(value, Answer()(static_cast<Owner&>(object))); };
}

/// A row for a member of the `Settings` in scope: name, member, codec, then effects and limits.
#define HELIO_XGL_ROW(name, member, Codec, ...) \
  makeRow<Codec, decltype(Settings::member)>(   \
      name, #name, offsetof(Settings, member) __VA_OPT__(, ) __VA_ARGS__)
/// What to answer with, as an expression in `self`.
#define HELIO_XGL_ANSWER(Owner, ...) \
  queryOf<Owner>([]([[maybe_unused]] Owner& self) { return __VA_ARGS__; })
/// A row for a read-only attribute.
#define HELIO_XGL_QUERY(name, Owner, ...) \
  AttributeSpec{name, #name}.answeredBy(HELIO_XGL_ANSWER(Owner, __VA_ARGS__))

/// Codecs: how each kind of value arrives in a call, and how it is handed back.
namespace as {

template <class T>
struct Copied {
  using Value = T;
  static void write(const T& field, void* value) { store(value, field); }
  static void copy(T& to, const T& from) { to = from; }
};

/// Enumerations, flags and small counts.
struct Int : Copied<int> {
  static void read(int& field, Arguments& arguments, const Limits& limits) {
    field = inRange(arguments.integer(), limits.min, limits.max, arguments.name);
  }
};

struct Bits : Copied<uint32_t> {
  static void read(uint32_t& field, Arguments& arguments, const Limits& /*limits*/) {
    field = arguments.integer();
  }
};

struct Boolean : Copied<bool> {
  static void read(bool& field, Arguments& arguments, const Limits& /*limits*/) {
    field = arguments.integer() != 0;
  }
  static void write(bool field, void* value) { store<Xgl_boolean>(value, field); }
};

struct Float : Copied<float> {
  static void read(float& field, Arguments& arguments, const Limits& limits) {
    field = static_cast<float>(inRange(arguments.real(), limits.min, limits.max, arguments.name));
  }
};

struct Address : Copied<void*> {
  static void read(void*& field, Arguments& arguments, const Limits& /*limits*/) {
    field = arguments.pointerOrNull();
  }
};

struct String : Copied<std::string> {
  static void read(std::string& field, Arguments& arguments, const Limits& /*limits*/) {
    field = static_cast<const char*>(arguments.pointer());
  }
  static void write(const std::string& field, void* value) { store(value, field.c_str()); }
};

/// A structure, passed by pointer. With a `Number`, it consists of those, each within the limits.
template <class T, class Number = void>
struct Struct : Copied<T> {
  static void read(T& field, Arguments& arguments, [[maybe_unused]] const Limits& limits) {
    const void* source = arguments.pointer();
    if constexpr (!std::is_void_v<Number>) {
      for (const Number number : loadAt<std::array<Number, sizeof(T) / sizeof(Number)>>(source))
        inRange(number, limits.min, limits.max, arguments.name);
    }
    field = loadAt<T>(source);
  }
};

using Point2 = Struct<Vec2, float>;

template <class T, bool kMayBeNull = true>
struct Handle : Copied<Ref<T>> {
  static void read(Ref<T>& field, Arguments& arguments, const Limits& /*limits*/) {
    void* handle = arguments.pointerOrNull();
    field = kMayBeNull ? shareOrNull<T>(handle, arguments.name)
                       : share(objectOf<T>(handle, arguments.name));
  }
  static void write(const Ref<T>& field, void* value) {
    store<Xgl_object>(value, field ? field->lend() : nullptr);
  }
};

/// The length of an array. The elements have a row of their own, which follows in the call.
template <class T>
struct Length : Copied<std::vector<T>> {
  static void read(std::vector<T>& field, Arguments& arguments, const Limits& limits) {
    field.resize(countOf(static_cast<uint32_t>(arguments.integer()), arguments.name, limits.min,
                         limits.max));
  }
  static void write(const std::vector<T>& field, void* value) {
    store(value, static_cast<uint32_t>(field.size()));
  }
};

template <class T>
struct Elements : Copied<std::vector<T>> {
  static void read(std::vector<T>& field, Arguments& arguments, const Limits& /*limits*/) {
    if (field.empty()) return static_cast<void>(arguments.pointerOrNull());
    std::memcpy(field.data(), arguments.pointer(), field.size() * sizeof(T));
  }
  static void write(const std::vector<T>& field, void* value) {
    std::copy(field.begin(), field.end(), static_cast<T*>(value));
  }
};

template <class T>
struct Handles : Copied<std::vector<Ref<T>>> {
  static void read(std::vector<Ref<T>>& field, Arguments& arguments, const Limits& /*limits*/) {
    if (field.empty()) return static_cast<void>(arguments.pointerOrNull());
    const auto* handles = static_cast<const Xgl_object*>(arguments.pointer());
    for (Ref<T>& object : field) object = share(objectOf<T>(*handles++, arguments.name));
  }
  static void write(const std::vector<Ref<T>>& field, void* value) {
    auto* handles = static_cast<Xgl_object*>(value);
    for (const Ref<T>& object : field) *handles++ = object ? object->lend() : nullptr;
  }
};

}  // namespace as
}  // namespace helio::xgl
