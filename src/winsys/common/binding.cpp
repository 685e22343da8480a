#include "winsys/common/binding.h"

#include <array>

#include "core/per_thread.h"
#include "winsys/common/handles.h"

namespace helio::winsys {
namespace {

std::array<Exclusive*, 3> exclusiveParts(const Binding& binding) {
  const auto ifExclusive = [](const std::shared_ptr<Surface>& surface) {
    return surface && surface->exclusive ? surface.get() : nullptr;
  };
  return {binding.context.get(), ifExclusive(binding.draw), ifExclusive(binding.read)};
}

void letGo(const Binding& binding) {
  for (Exclusive* part : exclusiveParts(binding))
    if (part && part->holder == &binding) part->holder = nullptr;
}

struct ThreadBinding : Binding {
  ~ThreadBinding() {
    const std::lock_guard lock(tableMutex);
    letGo(*this);
  }
};

bool isHeld(const Exclusive& object) {
  return object.holder && object.heldSinceFork == forkGeneration();
}

bool claim(Binding& mine, Binding& wanted) {
  const std::lock_guard lock(tableMutex);
  for (const Exclusive* part : exclusiveParts(wanted))
    if (part && isHeld(*part) && part->holder != &mine) return false;
  letGo(mine);
  std::swap(mine, wanted);
  for (Exclusive* part : exclusiveParts(mine))
    if (part) *part = {&mine, forkGeneration()};
  return true;
}

}  // namespace

Context::Context(const gl::Visual& visual, const Context* share, bool debug)
    : gl(gl::createContext({visual, share ? share->gl.get() : nullptr, debug})) {
  if (!gl) throw std::bad_alloc();
}

const Binding& currentBinding() { return perThread<ThreadBinding>(); }

bool isCurrentAnywhere(const Exclusive& object) {
  const std::lock_guard lock(tableMutex);
  return isHeld(object);
}

bool bind(Binding wanted) {
  Binding& mine = perThread<ThreadBinding>();
  if (!claim(mine, wanted)) return false;
  gl::makeCurrent(mine.context ? mine.context->gl : nullptr,
                  mine.draw ? mine.draw->drawable : nullptr,
                  mine.read ? mine.read->drawable : nullptr);
  return true;
}

}  // namespace helio::winsys
