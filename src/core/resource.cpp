#include <helio/image.h>

#include "core/fork.h"

namespace helio {
namespace {

// Guards the bookkeeping of every resource. It is taken once per resource and pass, not per draw,
// and never held while work completes or is destroyed.
constinit ForkSafeMutex resourceMutex;

}  // namespace

std::shared_ptr<DeferredWork> Resource::writer() const {
  const std::scoped_lock lock(resourceMutex);
  return writer_.lock();
}

void Resource::beginRead() const {
  if (const auto work = writer()) work->complete();
}

void Resource::beginWrite() {
  beginRead();
  std::shared_ptr<void> outdated;
  for (;;) {
    std::shared_ptr<DeferredWork> reader;
    {
      const std::scoped_lock lock(resourceMutex);
      if (readers_.empty()) {
        outdated.swap(derived_);
        break;
      }
      reader = readers_.back().lock();
      readers_.pop_back();
    }
    if (reader) reader->complete();
  }
  version_.fetch_add(1, std::memory_order_relaxed);
}

bool Resource::addReader(const std::shared_ptr<DeferredWork>& work) const {
  const std::scoped_lock lock(resourceMutex);
  std::erase_if(readers_, [](const auto& reader) { return reader.expired(); });
  const auto same = [&](const auto& reader) {
    return !reader.owner_before(work) && !work.owner_before(reader);
  };
  if (std::any_of(readers_.begin(), readers_.end(), same)) return false;
  readers_.push_back(work);
  return true;
}

void Resource::setWriter(const std::shared_ptr<DeferredWork>& work) {
  const std::scoped_lock lock(resourceMutex);
  writer_ = work;
}

std::shared_ptr<void> Resource::derived(const void* owner) const {
  const std::scoped_lock lock(resourceMutex);
  return derivedOwner_ == owner ? derived_ : nullptr;
}

void Resource::setDerived(const void* owner, std::shared_ptr<void> data) const {
  const std::scoped_lock lock(resourceMutex);
  derivedOwner_ = owner;
  derived_.swap(data);
}

Image::Image(const ImageShape& shape)
    : shape_(shape), memory_(planeBytes() * shape.layers * shape.samples) {}

}  // namespace helio
