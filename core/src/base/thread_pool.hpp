#pragma once

#include <scree/callback.hpp>

#include <algorithm>
#include <atomic>
#include <concepts>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <optional>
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

    /// Runs beside other ranges.
    Callback<TaskRange> work;

    /// Follows on the same thread, while the range is in its cache. These run one at a time and
    /// in order, so what they do does not depend on the number of threads, and a range starts only
    /// once the one `cores()` before it is done.
    /// Without one, no range waits for another, and `work` must not throw.
    std::optional<Callback<TaskRange>> finish;

    /// Waking the helpers costs about as much as a few of the usual ranges.
    std::size_t least_ranges = 3;
};

/// Shares a loop between the caller and some helpers. The caller never waits for a helper to
/// wake, only for those that have already taken a range.
///
/// A thread that has a range but no core holds up all the ranges after it. So a loop uses no more
/// threads than there are cores, and one that still has to wait long gives its core up.
class ThreadPool {
public:
    static constexpr std::size_t most_threads = 256;

    ThreadPool() = default;
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    /// `threads` counts the caller's.
    void start(int threads);
    [[nodiscard]] std::size_t size() const { return size_; }
    /// How many of those share one loop.
    [[nodiscard]] std::size_t cores() const { return most_helpers_ + 1; }

    /// If a range throws, no later one is finished, and the caller gets the exception.
    void run(const ParallelLoop& loop);

    /// For work that has no order, and does not throw.
    template <std::invocable<TaskRange> Work>
    void for_ranges(std::size_t count, std::size_t range_size, Work work) {
        run({count, range_size, Callback<TaskRange>::to(work), std::nullopt});
    }

private:
    static void run_alone(const ParallelLoop& loop) {
        for (std::size_t first = 0; first < loop.count; first += loop.range_size) {
            const TaskRange range{first, std::min(first + loop.range_size, loop.count), 0};
            loop.work(range);
            if (loop.finish) {
                (*loop.finish)(range);
            }
        }
    }

    std::size_t size_ = 1;
    std::size_t most_helpers_ = 0; ///< In one loop.

#if !defined(__wasi__)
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

    std::vector<std::thread> helpers_;
    std::mutex mutex_;
    std::condition_variable wake_;
    std::uint64_t round_ = 0;
    std::size_t wanted_helpers_ = 0; ///< How many may still join this loop.
    bool stopping_ = false;
    std::atomic<int> working_ = 0;
    Waiter helpers_done_;

    ParallelLoop loop_{};
    std::atomic<std::size_t> taken_ = 0;
    std::atomic<std::size_t> finished_ = 0;
    std::vector<Waiter> turns_;
    std::exception_ptr failure_;
#endif
};

} // namespace scree::detail
