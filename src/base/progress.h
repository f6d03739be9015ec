#pragma once

#include <atomic>
#include <cstdint>

namespace featsemble {

// One piece of work's share of a progress bar. Any thread may advance it. It fills by itself when
// it goes out of scope, so short work need not report at all.
class Progress {
 public:
  Progress() = default;
  Progress(Progress& whole, double share) : whole_(&whole), share_(share) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { advance(1 - done()); }

  void advance(double fraction) {
    if (fraction <= 0) return;
    ticks_.fetch_add(static_cast<std::uint64_t>(fraction * kTicks), std::memory_order_relaxed);
    if (whole_ != nullptr) whole_->advance(fraction * share_);
  }

  double done() const { return static_cast<double>(ticks_.load()) / kTicks; }

 private:
  static constexpr double kTicks = 0x1p52;
  Progress* whole_ = nullptr;
  double share_ = 1;
  std::atomic<std::uint64_t> ticks_{0};
};

}  // namespace featsemble
