#pragma once

#include <scree/callback.hpp>

#include <atomic>
#include <concepts>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace scree::detail {

struct TaskRange {
    std::size_t first;
    std::size_t end;
    std::size_t thread; ///< Which of the pool's threads has it. The caller's is 0.
};

/// A loop in two parts, done a range at a time.
struct ParallelLoop {
    std::size_t count;
    std::size_t range_size;

    /// Runs beside other ranges, and must not throw.
    Callback<TaskRange> work;

    /// Follows on the same thread, while the range is in its cache. These run one at a time and
    /// in order, so what they do does not depend on the number of threads.
    Callback<TaskRange> finish;
};

/// Shares a loop between the caller and some helpers. The caller never waits for a helper to
/// wake, only for those that have already taken a range.
///
/// A thread that has a range but no core holds up all the ranges after it. So a loop uses no more
/// threads than there are cores, and one that still has to wait long gives its core up.
class ThreadPool {
public:
    ThreadPool() = default;
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    /// `threads` counts the caller's.
    void start(int threads);
    [[nodiscard]] std::size_t size() const { return helpers_.size() + 1; }

    /// If a `finish` throws, the later ones are skipped and the caller gets the exception.
    void run(const ParallelLoop& loop);

private:
    /// Where one thread sleeps until another has changed an atomic. Waking an empty one is cheap.
    class alignas(64) Waiter {
    public:
        template <std::predicate Done> void wait_until(Done done);

        /// Follows the change.
        void wake();

    private:
        std::mutex mutex_;
        std::condition_variable changed_;
        std::atomic<int> sleepers_ = 0;
    };

    [[nodiscard]] Waiter& turn_of(std::size_t first);
    void serve(std::size_t thread);
    void take_ranges(std::size_t thread);
    void finish(TaskRange range) noexcept;

    std::vector<std::thread> helpers_;
    std::mutex mutex_;
    std::condition_variable wake_;
    std::uint64_t round_ = 0;
    std::size_t most_helpers_ = 0;   ///< In one loop.
    std::size_t wanted_helpers_ = 0; ///< How many may still join this loop.
    bool stopping_ = false;
    std::atomic<int> working_ = 0;
    Waiter helpers_done_;

    ParallelLoop loop_{};
    std::atomic<std::size_t> taken_ = 0;
    std::atomic<std::size_t> finished_ = 0;
    std::vector<Waiter> turns_;
    std::exception_ptr failure_;
};

} // namespace scree::detail
