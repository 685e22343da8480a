// The boundary with C: locking, the floating-point mode, and errors.
#include "xgl/operators.h"

#include <helio/module.h>

#include "core/float_mode.h"
#include "core/fork.h"
#include "xgl/error_report.h"
#include "xgl/object.h"

namespace helio::xgl {
namespace {

/// XGL's objects all hang together, so one operator runs at a time.
constinit ForkSafeMutex operatorMutex;

void runOperator(const char* name, void (*body)(const void*), const void* closure) {
  Notification notification;
  {
    const std::scoped_lock lock(operatorMutex);
    const FloatMode mode;
    XglObject::subject = XGL_OBJ;
    try {
      return body(closure);
    } catch (const Error& error) {
      notification = recordError(name, error);
    } catch (const PipelineError& error) {
      notification =
          recordError(name, Problem::Unavailable, "pipeline", "is refused: ", error.what());
    } catch (const std::exception&) {
      notification = recordError(name, Problem::OutOfMemory, "memory", "has run out");
    }
  }
  // Outside the lock, since the program's function calls XGL, and may never return.
  notification.deliver();
}

template <class Body>
auto guarded(const char* name, const Body& body) {
  if constexpr (std::is_void_v<decltype(body())>) {
    runOperator(name, [](const void* closure) { (*static_cast<const Body*>(closure))(); }, &body);
  } else {
    decltype(body()) result{};
    guarded(name, [&] { result = body(); });
    return result;
  }
}

}  // namespace

#define HELIO_OPERATOR(name, function, ...) \
  [](auto... arguments) { return guarded("xgl_" #name, [&] { return function(arguments...); }); },
#define HELIO_PRIMITIVE(name, function, ...)                                                \
  [](Xgl_ctx ctx, auto... arguments) {                                                      \
    guarded("xgl_" #name, [&] { function({ctx}, arguments...); });                          \
  },                                                                                        \
      [](Xgl_gcache gcache, Xgl_ctx ctx, auto... arguments) {                               \
        guarded("xgl_gcache_" #name, [&] { function({ctx, gcache, true}, arguments...); }); \
      },

// clang-format off
constinit const Operators kOperators = {
    HELIO_OPERATOR(open, openSystem)
    HELIO_OPERATOR(object_create, objectCreate)
    HELIO_OPERATOR(object_set, objectSet)
    HELIO_XGL_OPERATORS(HELIO_OPERATOR)
    HELIO_XGL_PRIMITIVES(HELIO_PRIMITIVE)};
// clang-format on

#undef HELIO_PRIMITIVE
#undef HELIO_OPERATOR

}  // namespace helio::xgl
