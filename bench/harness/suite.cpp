#include "harness/suite.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace bench {
namespace {

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// Runs `body`, shows what it measured, and returns the median sample.
double measure(benchmark::State& state, Run run, const std::function<void(Run&)>& body, Unit unit) {
    body(run);
    const double value = median(run.samples());
    if (unit == Unit::seconds) {
        state.SetIterationTime(value);
        state.counters["ns_each"] = value * 1e9 / static_cast<double>(run.count());
    } else {
        state.counters["bytes_each"] = value;
    }
    state.counters["samples"] = static_cast<double>(run.samples().size());
    for (const auto& [name, amount] : run.amounts()) {
        state.counters[name] = static_cast<double>(amount);
    }
    return value;
}

} // namespace

void expect(bool done, std::string_view what) {
    if (!done) {
        throw std::runtime_error("expected that " + std::string(what));
    }
}

bool Run::wants_sample() {
    using namespace std::chrono_literals;
    const auto now = std::chrono::steady_clock::now();
    if (samples_.empty()) {
        first_sample_start_ = now;
        return true;
    }
    const auto budget = samples_.size() < 5 ? 3500ms : 1200ms;
    return samples_.size() < max_samples_ && now - first_sample_start_ < budget;
}

bool Run::wants_quick_sample() {
    using namespace std::chrono_literals;
    return wants_sample() &&
           (samples_.empty() || std::chrono::steady_clock::now() - first_sample_start_ < 500ms);
}

void Suite::limit_to(const std::vector<Key>& keys) {
    wanted_.emplace();
    for (const Key& key : keys) {
        wanted_->insert(name_of(key));
    }
}

void Suite::add(const Key& key, std::function<void(Run&)> body, Unit unit) {
    const std::string name = name_of(key);
    if (wanted_ && !wanted_->contains(name)) {
        return;
    }
    if (!results_.try_emplace(name).second) {
        return; // In a smoke run, several counts are capped to one.
    }
    const Run blank(capped(key.count), smoke_ ? 1 : 31);
    auto benchmark = [this, name, blank, unit, body = std::move(body)](benchmark::State& state) {
        while (state.KeepRunning()) {
            try {
                results_[name].push_back(measure(state, blank, body, unit));
            } catch (const std::exception& error) {
                any_failed_ = true;
                state.SkipWithError(error.what());
            }
        }
    };
    // Most scenes change as they play, so the benchmark repeats them itself, from the start.
    benchmark::RegisterBenchmark(name.c_str(), benchmark)
        ->Iterations(1)
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
}

std::optional<double> Suite::result(const Key& key) const {
    const auto found = results_.find(name_of(key));
    if (found == results_.end() || found->second.empty()) {
        return std::nullopt;
    }
    return *std::min_element(found->second.begin(), found->second.end());
}

std::size_t Suite::capped(std::size_t count) const {
    return smoke_ ? std::min<std::size_t>(count, 500) : count;
}

std::string Suite::name_of(const Key& key) const {
    return key.scene + '/' + key.subject + '/' + std::to_string(capped(key.count));
}

} // namespace bench
