#include "items/thread_pool.hpp"

#include "items/float_mode.hpp"

#include <algorithm>

namespace scree::detail {

void ThreadPool::start(int threads) {
    for (int helper = 1; helper < threads; ++helper) {
        helpers_.emplace_back([this] { serve(); });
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

void ThreadPool::run(std::size_t count, std::size_t share, Callback<IndexRange> task) {
    {
        const std::lock_guard lock(mutex_);
        task_ = task;
        count_ = count;
        share_ = share;
        next_ = 0;
        open_ = true;
        ++round_;
    }
    wake_.notify_all();
    work();
    {
        const std::lock_guard lock(mutex_);
        open_ = false;
    }
    // What is left is one share a helper at most, which is shorter than a sleep.
    while (working_ > 0) {
        std::this_thread::yield();
    }
}

void ThreadPool::work() {
    for (std::size_t first = next_.fetch_add(share_); first < count_;
         first = next_.fetch_add(share_)) {
        task_({first, std::min(first + share_, count_)});
    }
}

void ThreadPool::serve() {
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
        work();
        --working_;
    }
}

} // namespace scree::detail
