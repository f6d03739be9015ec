#pragma once

#include <cstddef>
#include <utility>

namespace featsemble {

// A view of values that something else owns.
template <class T>
class Span {
 public:
  Span() = default;
  Span(T* data, std::size_t size) : data_(data), size_(size) {}
  template <class Container, class = decltype(std::declval<Container&>().data())>
  Span(Container& values) : data_(values.data()), size_(values.size()) {}

  T* data() const { return data_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  T& operator[](std::size_t i) const { return data_[i]; }
  Span slice(std::size_t from, std::size_t to) const { return {data_ + from, to - from}; }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace featsemble
