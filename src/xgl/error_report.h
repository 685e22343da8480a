// The record of a thread's last error, and its way to the program.
#pragma once

#include "xgl/error.h"

namespace helio::xgl {

Xgl_error_info& lastErrorInfo();

/// An error that is on record, and has yet to reach the program.
struct Notification {
  void* function = nullptr;
  Xgl_sys_state system = nullptr;

  void deliver() const;
};

/// Needs no memory. The message is the operator, the operand, the complaint and the detail.
Notification recordError(const char* operatorName, Problem problem, const char* operand,
                         const char* complaint, const char* detail = "", const char* value = "");
inline Notification recordError(const char* operatorName, const Error& error) {
  return recordError(operatorName, error.problem, error.operand, error.complaint.c_str(), "",
                     error.value.c_str());
}

}  // namespace helio::xgl
