#pragma once

#include <scree/world.hpp>

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace scree::detail {

struct IndexRange {
    std::size_t first;
    std::size_t end;
};

/// Shares a loop between the caller and some helpers. The caller never waits for a helper to
/// wake, only for those that have already taken a share.
class ThreadPool {
public:
    ThreadPool() = default;
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    /// `threads` counts the caller's.
    void start(int threads);
    [[nodiscard]] bool has_helpers() const { return !helpers_.empty(); }

    /// Calls `task`, which must not throw, for every index under `count`, `share` at a time.
    void run(std::size_t count, std::size_t share, Callback<IndexRange> task);

private:
    void serve();
    void work();

    std::vector<std::thread> helpers_;
    std::mutex mutex_;
    std::condition_variable wake_;
    std::uint64_t round_ = 0;
    bool open_ = false;
    bool stopping_ = false;
    std::atomic<int> working_ = 0;

    Callback<IndexRange> task_{};
    std::size_t count_ = 0;
    std::size_t share_ = 0;
    std::atomic<std::size_t> next_ = 0;
};

} // namespace scree::detail
