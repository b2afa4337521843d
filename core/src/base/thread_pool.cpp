#include "base/thread_pool.hpp"

#include "base/float_mode.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#if defined(__linux__)
#include <sched.h>
#endif

namespace scree::detail {

#if defined(__wasi__)

// WebAssembly has one thread. Results are the same with any number.
ThreadPool::~ThreadPool() = default;
void ThreadPool::start(int /*threads*/) {}
void ThreadPool::run(const ParallelLoop& loop) {
    run_alone(loop);
}

#else

namespace {

/// The cores that this thread may run on. Zero if the system does not tell.
std::size_t usable_cores() {
#if defined(__linux__)
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return static_cast<std::size_t>(CPU_COUNT(&allowed));
    }
#endif
    return std::thread::hardware_concurrency();
}

/// Most waits are for less than one range, which is shorter than going to sleep and being woken.
/// False after a few ranges' time, when the thread that is awaited has likely lost its core.
template <std::predicate Done> bool spin_until(Done done) {
    constexpr std::chrono::microseconds longest_spin{500};
    for (int tries = 0; tries < 4096; ++tries) {
        if (done()) {
            return true;
        }
    }
    const auto deadline = std::chrono::steady_clock::now() + longest_spin;
    while (!done() && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::yield();
    }
    return done();
}

/// Makes the call, and returns what it threw.
std::exception_ptr failure_of(Callback<TaskRange> call, TaskRange range) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        call(range);
    } catch (...) {
        return std::current_exception();
    }
#else
    call(range);
#endif
    return nullptr;
}

} // namespace

// Each side writes its own atomic and then reads the other's, so at least one sees the other.
template <std::predicate Done> void ThreadPool::Waiter::wait_until(Done done) {
    if (spin_until(done)) {
        return;
    }
    std::unique_lock lock(mutex_);
    ++sleepers_;
    changed_.wait(lock, done);
    --sleepers_;
}

void ThreadPool::Waiter::wake() {
    if (sleepers_ > 0) {
        // A sleeper holds the lock from its last look until it can be notified.
        { const std::lock_guard lock(mutex_); }
        changed_.notify_all();
    }
}

// The ranges under way follow each other, one to a thread, so no two share a waiter.
ThreadPool::Waiter& ThreadPool::turn_of(std::size_t first) {
    return turns_[first / loop_.range_size % turns_.size()];
}

void ThreadPool::start(int threads) {
    turns_ = std::vector<Waiter>(static_cast<std::size_t>(threads));
    for (; size_ < turns_.size(); ++size_) {
        helpers_.emplace_back([this, thread = size_] { serve(thread); });
    }
    const std::size_t cores = usable_cores();
    most_helpers_ = cores == 0 ? helpers_.size() : std::min(helpers_.size(), cores - 1);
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
    if (most_helpers_ == 0 || loop.count < loop.least_ranges * loop.range_size) {
        run_alone(loop);
        return;
    }
    {
        const std::lock_guard lock(mutex_);
        loop_ = loop;
        taken_ = 0;
        finished_ = 0;
        wanted_helpers_ = most_helpers_;
        ++round_;
    }
    for (std::size_t helper = 0; helper < most_helpers_; ++helper) {
        wake_.notify_one();
    }
    take_ranges(0);
    {
        const std::lock_guard lock(mutex_);
        wanted_helpers_ = 0;
    }
    helpers_done_.wait_until([&] { return working_ == 0; });
    if (failure_) {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
}

void ThreadPool::take_ranges(std::size_t thread) {
    for (std::size_t first = taken_.fetch_add(loop_.range_size); first < loop_.count;
         first = taken_.fetch_add(loop_.range_size)) {
        const TaskRange range{first, std::min(first + loop_.range_size, loop_.count), thread};
        if (!loop_.finish) {
            loop_.work(range);
            continue;
        }
        const std::exception_ptr thrown = failure_of(loop_.work, range);
        turn_of(first).wait_until([&] { return finished_ == first; });
        if (!failure_) {
            failure_ = thrown ? thrown : failure_of(*loop_.finish, range);
        }
        finished_ = range.end;
        turn_of(range.end).wake();
    }
}

void ThreadPool::serve(std::size_t thread) {
    const DefaultFloatMode mode;
    for (std::uint64_t served = 0;;) {
        {
            std::unique_lock lock(mutex_);
            wake_.wait(lock,
                       [&] { return stopping_ || (wanted_helpers_ > 0 && round_ != served); });
            if (stopping_) {
                return;
            }
            served = round_;
            --wanted_helpers_;
            ++working_;
        }
        take_ranges(thread);
        if (--working_ == 0) {
            helpers_done_.wake();
        }
    }
}

#endif

} // namespace scree::detail
