// What every XGL object has: a handle, a lifetime, and attributes that a table describes.
#pragma once

#include <helio/attributes.h>

#include <cstdarg>
#include <cstring>
#include <span>

#include "core/streams.h"
#include "xgl/error.h"

namespace helio::xgl {

class AttributeTable;
struct AttributeSpec;

/// Attributes, by their rows in a table.
using AttributeRows = std::vector<const AttributeSpec*>;

/// Reads the arguments of a variadic operator.
class Arguments {
 public:
  explicit Arguments(va_list* list) : list_(list) {}

  int integer() { return va_arg(*list_, int); }
  double real() { return va_arg(*list_, double); }
  void* pointerOrNull() { return va_arg(*list_, void*); }
  /// Refuses small numbers too: they are what a structure passed by value leaves here.
  const void* pointer();

  const char* name = "";  ///< Of the attribute being read.

 private:
  va_list* list_;
};

/// A handle is a serial number that is never used again, so a stale one is always recognised.
class XglObject : public std::enable_shared_from_this<XglObject> {
 public:
  XglObject(const XglObject&) = delete;
  XglObject& operator=(const XglObject&) = delete;
  virtual ~XglObject();

  Xgl_obj_type type() const { return type_; }
  /// The handle, to give to the program. That makes it valid again if it was destroyed.
  Xgl_object lend();
  /// The program owns the object until it calls `destroy`.
  void adopt() { ownedByProgram_ = shared_from_this(); }
  /// The handle dies now, and the object when nothing refers to it.
  void destroy();
  /// Adopts the object under a fixed handle. The program can neither change nor destroy it.
  void predefine(Xgl_object handle);

  /// Takes every pair up to the closing 0, or none.
  virtual void set(Xgl_attribute first, Arguments& arguments);
  void get(Xgl_attribute attribute, void* value);

  /// Refuses a null or dead handle.
  static XglObject& find(Xgl_object handle, const char* operand);
  static void destroyAll();
  /// The type of the first object that the running operator looked up, for error reports.
  static inline Xgl_obj_type subject = XGL_OBJ;

 protected:
  explicit XglObject(Xgl_obj_type type);

  virtual const AttributeTable& attributes() const = 0;
  /// What `set` writes to, and the copy that takes those values once `apply` has accepted them.
  virtual void* wanted() = 0;
  virtual void* accepted() = 0;
  /// Acts on new values. `effects` is the union of their rows' effects. It may refuse them.
  virtual void apply(unsigned /*effects*/) {}

  const AttributeSpec& specOf(Xgl_attribute attribute) const;
  /// Stores an attribute's value in `settings`, and adds its row to `rows` beforehand.
  void readAttribute(Xgl_attribute attribute, Arguments& arguments, void* settings,
                     AttributeRows& rows) const;
  /// Applies and accepts `rows`, or else restores them.
  void commit(const AttributeRows& rows);

 private:
  void checkNotPredefined() const;

  Xgl_obj_type type_;
  uintptr_t handle_;
  bool destroyed_ = false, predefined_ = false;
  Ref<XglObject> ownedByProgram_;
  void* applicationData_ = nullptr;
  AttributeRows rowsOfCall_;
};

template <class SettingsType>
class Configurable : public XglObject {
 public:
  using Settings = SettingsType;
  const Settings& settings() const { return settings_; }

 protected:
  using XglObject::XglObject;

  /// For operators that change attributes.
  template <class Edit>
  void change(unsigned effects, const Edit& edit) {
    try {
      edit(settings_);
      apply(effects);
    } catch (...) {
      settings_ = previous_;
      throw;
    }
    previous_ = settings_;
  }

  Settings settings_;
  Settings previous_;  ///< Differs from `settings_` only until `apply` returns.

 private:
  void* wanted() final { return &settings_; }
  void* accepted() final { return &previous_; }
};

const char* typeName(Xgl_obj_type type);
[[noreturn]] void refuseType(const XglObject& object, const char* operand, const char* wanted);

/// Each class says which types it `accepts`, and has a `kDescription` for messages.
template <class T>
T& objectAs(XglObject& object, const char* operand) {
  if (!T::accepts(object.type())) refuseType(object, operand, T::kDescription);
  return static_cast<T&>(object);
}

template <class T>
T& objectOf(Xgl_object handle, const char* operand) {
  return objectAs<T>(XglObject::find(handle, operand), operand);
}

template <class T>
Ref<T> share(T& object) {
  return std::static_pointer_cast<T>(object.shared_from_this());
}

template <class T>
Ref<T> shareOrNull(Xgl_object handle, const char* operand) {
  return handle != nullptr ? share(objectOf<T>(handle, operand)) : nullptr;
}

/// The program's memory may be of any type and alignment.
template <class T>
void store(void* to, const T& value) {
  std::memcpy(to, &value, sizeof(T));  // NOLINT(bugprone-sizeof-expression): T may be a pointer.
}

/// Grows whenever a light or a texture map changes, so that contexts need not watch each one.
inline uint64_t shadingChanges = 0;

}  // namespace helio::xgl
