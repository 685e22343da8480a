#include "xgl/error_report.h"

#include <cstdio>

#include "xgl/system.h"

namespace helio::xgl {
namespace {

/// The last error of this thread, whose strings the program may keep until its next one.
struct ErrorRecord {
  Xgl_error_info info;
  std::array<char, 8> id;
  std::array<char, 512> message;
  std::array<char, 32> value;
  bool delivering;
};

ErrorRecord& lastError() {
  static constinit thread_local ErrorRecord record{};
  return record;
}

Xgl_error_category categoryOf(Problem problem) {
  switch (problem) {
    case Problem::Singular: return XGL_ERROR_ARITHMETIC;
    case Problem::OutOfMemory: return XGL_ERROR_RESOURCE;
    case Problem::Unavailable: return XGL_ERROR_CONFIGURATION;
    default: return XGL_ERROR_USER;
  }
}

}  // namespace

Xgl_error_info& lastErrorInfo() { return lastError().info; }

Notification recordError(const char* operatorName, Problem problem, const char* operand,
                         const char* complaint, const char* detail, const char* value) {
  ErrorRecord& record = lastError();
  std::snprintf(record.id.data(), record.id.size(), "di-%d", static_cast<int>(problem));
  std::snprintf(record.message.data(), record.message.size(), "%s: %s %s%s", operatorName, operand,
                complaint, detail);
  std::snprintf(record.value.data(), record.value.size(), "%s", value);
  record.info = {.type = XGL_ERROR_RECOVERABLE,
                 .category = categoryOf(problem),
                 .id = record.id.data(),
                 .msg = record.message.data(),
                 .cur_op = const_cast<char*>(operatorName),
                 .cur_obj = const_cast<char*>(typeName(XglObject::subject)),
                 .operand1 = const_cast<char*>(operand),
                 .operand2 = record.value.data()};
  XglSystem* system = XglSystem::current();
  if (system == nullptr) return {};
  return {system->settings().errorFunction, system->lend()};
}

// Programs declare their function with and without a result, which the ABI allows.
#ifdef __clang__
[[clang::no_sanitize("function")]]
#endif
void Notification::deliver() const {
  ErrorRecord& record = lastError();
  // An error inside the program's function must not call that function again.
  if (function == nullptr || record.delivering) {
    std::fprintf(stderr, "XGL error %s: %s\n", record.info.id, record.info.msg);
    return;
  }
  struct Delivery {
    bool& underWay;
    ~Delivery() { underWay = false; }
  } const delivery = {record.delivering = true};
  reinterpret_cast<Xgl_sgn32 (*)(Xgl_sys_state)>(function)(system);
}

}  // namespace helio::xgl
