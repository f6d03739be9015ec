#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

namespace featsemble {

void* allocate_bytes(std::size_t bytes);
void release_bytes(void* bytes) noexcept;

// An array that is aligned for vector loads and, unlike std::vector, not initialised: the part
// that is never written costs nothing.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(std::size_t size) : data_(static_cast<T*>(allocate_bytes(size * sizeof(T)))) {}

  T* data() const { return data_.get(); }
  T& operator[](std::size_t i) const { return data_.get()[i]; }

 private:
  struct Release {
    void operator()(T* data) const noexcept { release_bytes(data); }
  };
  std::unique_ptr<T, Release> data_;
};

}  // namespace featsemble
