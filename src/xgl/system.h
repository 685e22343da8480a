// The system state, which makes the other objects.
#pragma once

#include "xgl/object.h"

namespace helio::xgl {

struct SystemSettings {
  bool errorDetection = false;
  void* errorFunction = nullptr;
  std::string fontDirectory;
};

class XglSystem final : public Configurable<SystemSettings> {
 public:
  static constexpr const char* kDescription = "the system state";
  static bool accepts(Xgl_obj_type type) { return type == XGL_SYS_STATE; }
  static const AttributeTable& table();
  /// Null while none is open.
  static XglSystem* current();

  XglSystem();
  ~XglSystem() override;

 private:
  const AttributeTable& attributes() const override { return table(); }
};

/// Null if no kind of object has the attribute.
const char* attributeNameOf(Xgl_attribute attribute);

}  // namespace helio::xgl
