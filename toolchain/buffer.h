// A growing array of plain values.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace smith {

// Unlike std::vector, it lends out room without clearing it first, and grows through realloc,
// which moves a large block by remapping its pages, not by copying them.
template <typename T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept { *this = std::move(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }
  ~Buffer() { std::free(data_); }

  T* data() { return data_; }
  const T* data() const { return data_; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  T& operator[](size_t index) { return data_[index]; }
  const T& operator[](size_t index) const { return data_[index]; }

  // Room for `count` more values, of which Commit then keeps the first few.
  T* Reserve(size_t count) {
    if (capacity_ - size_ < count) [[unlikely]] {
      Reallocate(std::max(size_ + count, capacity_ + capacity_ / 2));
    }
    return end();
  }
  void Commit(size_t count) { size_ += count; }

  void push_back(const T& value) {
    *Reserve(1) = value;
    ++size_;
  }
  void Append(std::span<const T> values) {
    std::copy(values.begin(), values.end(), Reserve(values.size()));
    size_ += values.size();
  }
  void Truncate(size_t size) { size_ = size; }

  // Gives back the room that is left, if that is much.
  void Trim() {
    if ((capacity_ - size_) * sizeof(T) <= 4096) return;
    if (size_ > capacity_ / 2) return Reallocate(size_);
    // Moved out, the values leave a whole block, which suits the next buffer of this kind.
    Buffer moved;
    moved.Append(*this);
    *this = std::move(moved);
  }

 private:
  [[gnu::noinline]] void Reallocate(size_t capacity) {
    capacity_ = std::max<size_t>({capacity, 64 / sizeof(T), 1});
    data_ = static_cast<T*>(std::realloc(data_, capacity_ * sizeof(T)));
    if (data_ != nullptr) return;
    // As operator new does when there are no exceptions.
    if (const std::new_handler handler = std::get_new_handler()) handler();
    std::abort();
  }

  T* data_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace smith
