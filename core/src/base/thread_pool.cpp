#include "base/thread_pool.hpp"

#include "base/float_mode.hpp"

#include <algorithm>
#include <concepts>
#include <utility>

namespace scree::detail {
namespace {

/// For waits of one range at most, which is shorter than going to sleep.
template <std::predicate Done> void spin_until(Done done) {
    for (int tries = 0; !done(); tries = std::min(tries + 1, 4096)) {
        if (tries == 4096) {
            std::this_thread::yield();
        }
    }
}

} // namespace

void ThreadPool::start(int threads) {
    for (int helper = 1; helper < threads; ++helper) {
        helpers_.emplace_back([this, thread = size()] { serve(thread); });
    }
}

ThreadPool::~ThreadPool() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_all();
    for (std::thread& helper : helpers_) {
        helper.join();
    }
}

void ThreadPool::run(const ParallelLoop& loop) {
    // Waking the helpers costs about as much as a few ranges.
    if (helpers_.empty() || loop.count < 3 * loop.range_size) {
        for (std::size_t first = 0; first < loop.count; first += loop.range_size) {
            const TaskRange range{first, std::min(first + loop.range_size, loop.count), 0};
            loop.work(range);
            loop.finish(range);
        }
        return;
    }
    {
        const std::lock_guard lock(mutex_);
        loop_ = loop;
        taken_ = 0;
        finished_ = 0;
        open_ = true;
        ++round_;
    }
    wake_.notify_all();
    take_ranges(0);
    {
        const std::lock_guard lock(mutex_);
        open_ = false;
    }
    spin_until([&] { return working_ == 0; });
    if (failure_) {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
}

void ThreadPool::take_ranges(std::size_t thread) {
    for (std::size_t first = taken_.fetch_add(loop_.range_size); first < loop_.count;
         first = taken_.fetch_add(loop_.range_size)) {
        const TaskRange range{first, std::min(first + loop_.range_size, loop_.count), thread};
        loop_.work(range);
        spin_until([&] { return finished_ == first; });
        if (!failure_) {
            finish(range);
        }
        finished_ = range.end;
    }
}

void ThreadPool::finish(TaskRange range) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        loop_.finish(range);
    } catch (...) {
        failure_ = std::current_exception();
    }
#else
    loop_.finish(range);
#endif
}

void ThreadPool::serve(std::size_t thread) {
    const DefaultFloatMode mode;
    for (std::uint64_t served = 0;;) {
        {
            std::unique_lock lock(mutex_);
            wake_.wait(lock, [&] { return stopping_ || (open_ && round_ != served); });
            if (stopping_) {
                return;
            }
            served = round_;
            ++working_;
        }
        take_ranges(thread);
        --working_;
    }
}

} // namespace scree::detail
